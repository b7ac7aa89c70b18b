#pragma once

#include "engine/core/Id.h"

namespace penstock {

/// A resource name: `hrn:PARTITION:SERVICE:REGION:REALM:RESOURCE`.
class Hrn {
public:
    Hrn() = default;
    /// Takes text that is known to be well-formed, such as a stored HRN.
    explicit Hrn(QString text)
        : m_text(std::move(text))
    {
    }

    /// A full catalog HRN. Throws Invalid.
    static Hrn parseCatalog(const QString& text);
    /// A full catalog HRN, or an ID for `hrn:local:data:::ID`. Throws Invalid.
    static Hrn forCatalog(const QString& idOrHrn);
    static Hrn forProject(const ProjectId& project);

    const QString& text() const { return m_text; }
    /// The last part, which for a catalog is its ID.
    QString resource() const { return m_text.section(':', 5); }

    bool operator==(const Hrn& other) const { return m_text == other.m_text; }
    bool operator<(const Hrn& other) const { return m_text < other.m_text; }

private:
    QString m_text;
};

} // namespace penstock
