#pragma once

#include "views/pipelines/VersionPanel.h"
#include "views/window/BrowserPage.h"

namespace penstock {

/// Pipelines with their versions. Selecting a pipeline shows its active version, else its newest.
class PipelinesPage : public BrowserPage {
public:
    explicit PipelinesPage(Console console);

private:
    struct Selected {
        Pipeline pipeline;
        qint64 versionCount = 0;
        qint64 jobCount = 0;
        std::optional<VersionFacts> facts;
    };

    void select(const QModelIndex& index) override;
    void display(const Selected& selected);
    void newVersion();
    void remove();

    Selected m_selected;
    QPushButton* m_delete;
    QPushButton* m_newVersion;
    VersionPanel* m_version;
};

} // namespace penstock
