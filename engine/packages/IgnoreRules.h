#pragma once

#include <QByteArrayList>
#include <QString>

#include <vector>

namespace penstock {

/// The patterns of a `.penstockignore`, which are written as in a `.gitignore`.
class IgnoreRules {
public:
    explicit IgnoreRules(const QString& text);

    /// Judges the path itself, relative to the package; the caller does not enter folders that are ignored.
    bool ignores(const QString& path, bool isFolder) const;

private:
    struct Rule {
        QByteArrayList parts; ///< Each matches one name, except `**`.
        bool keeps = false;
        bool foldersOnly = false;
    };

    std::vector<Rule> m_rules;
};

} // namespace penstock
