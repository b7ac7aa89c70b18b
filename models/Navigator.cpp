#include "models/Navigator.h"

#include "engine/core/Error.h"

#include <QRegularExpression>

namespace penstock {

Place Place::fromUrl(const QString& url)
{
    static const QRegularExpression shape(R"(\Apenstock://(jobs|versions)/([0-9a-f-]{1,36})/?\z)");
    const auto match = shape.match(url);
    if (!match.hasMatch())
        throw Invalid(phrase("\"{}\" is not a link. Use penstock://jobs/ID or penstock://versions/ID.", url));
    return match.captured(1) == "jobs" ? placeOf(JobId(match.captured(2))) : placeOf(VersionId(match.captured(2)));
}

Place placeOf(const JobId& job)
{
    return {"job", job.text()};
}

Place placeOf(const PipelineId& pipeline)
{
    return {"pipelines", pipeline.text()};
}

Place placeOf(const VersionId& version)
{
    return {"pipelines", version.text()};
}

Place placeOf(const TemplateId& pipelineTemplate)
{
    return {"templates", pipelineTemplate.text()};
}

Place placeOf(const Hrn& catalog)
{
    return {"catalogs", catalog.text()};
}

Place jobsOf(const VersionId& version)
{
    return {"jobs", version.text()};
}

void Navigator::open(const Place& place)
{
    constexpr qsizetype longestHistory = 200;
    if (place != this->place()) {
        m_history.resize(m_current + 1);
        m_history.append(place);
        if (m_history.size() > longestHistory)
            m_history.removeFirst();
        m_current = m_history.size() - 1;
    }
    emit moved();
}

void Navigator::amend(const QString& id)
{
    m_history[m_current].id = id;
}

void Navigator::back()
{
    if (!canGoBack())
        return;
    --m_current;
    emit moved();
}

void Navigator::forward()
{
    if (!canGoForward())
        return;
    ++m_current;
    emit moved();
}

void Navigator::setScope(const Scope& scope)
{
    if (std::exchange(m_scope, scope) != scope)
        emit moved();
}

} // namespace penstock
