#pragma once

#include <QString>
#include <QUuid>

#include <optional>

namespace penstock {

/// The identity of one kind of thing; IDs of different kinds do not mix.
template <typename Tag>
class Id {
public:
    Id() = default;
    explicit Id(QString text)
        : m_text(std::move(text))
    {
    }

    static Id generate() { return Id(QUuid::createUuid().toString(QUuid::WithoutBraces)); }

    const QString& text() const { return m_text; }
    /// The prefix that people are shown.
    QString brief() const { return m_text.left(8); }

    bool operator==(const Id& other) const { return m_text == other.m_text; }
    bool operator<(const Id& other) const { return m_text < other.m_text; }

private:
    QString m_text;
};

using ProjectId = Id<struct ProjectTag>; ///< Chosen by the user.
using PackageId = Id<struct PackageTag>; ///< The SHA-256 of its files.
using PipelineId = Id<struct PipelineTag>;
using TemplateId = Id<struct TemplateTag>;
using VersionId = Id<struct VersionTag>;
using JobId = Id<struct JobTag>;
using OwnerId = Id<struct OwnerTag>; ///< A process that runs jobs.

/// One project, or all of them.
using Scope = std::optional<ProjectId>;

inline ProjectId defaultProject()
{
    return ProjectId("default");
}

} // namespace penstock
