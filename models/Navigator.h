#pragma once

#include "engine/core/Hrn.h"

#include <QObject>

namespace penstock {

/// A page of the window, and what on it is shown.
struct Place {
    QString page;
    QString id;

    /// As a table's cell carries it.
    QString link() const { return page + '/' + id; }
    static Place fromLink(const QString& link) { return {link.section('/', 0, 0), link.section('/', 1)}; }
    /// Reads `penstock://jobs/ID` or `penstock://versions/ID`. Throws Invalid.
    static Place fromUrl(const QString& url);

    bool operator==(const Place&) const = default;
};

Place placeOf(const JobId& job);
Place placeOf(const PipelineId& pipeline);
Place placeOf(const VersionId& version);
Place placeOf(const TemplateId& pipelineTemplate);
Place placeOf(const Hrn& catalog);
/// The history of one version.
Place jobsOf(const VersionId& version);

/// Where the user is and has been, and which project they look at.
class Navigator : public QObject {
    Q_OBJECT

public:
    const Place& place() const { return m_history[m_current]; }
    void open(const Place& place);
    /// Notes what was selected on the page, so that going back finds it again. Signals nothing.
    void amend(const QString& id);

    bool canGoBack() const { return m_current > 0; }
    bool canGoForward() const { return m_current + 1 < m_history.size(); }
    void back();
    void forward();

    const Scope& scope() const { return m_scope; }
    void setScope(const Scope& scope);
    /// The project that new things go to, unless the user picks another.
    ProjectId project() const { return m_scope.value_or(defaultProject()); }

signals:
    /// The place or the scope is another.
    void moved();

private:
    QList<Place> m_history{{"dashboard"}};
    qsizetype m_current = 0;
    Scope m_scope;
};

} // namespace penstock
