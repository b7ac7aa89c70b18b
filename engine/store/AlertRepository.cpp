#include "engine/store/AlertRepository.h"

namespace penstock {
namespace {

constexpr auto alertColumns =
    "id, kind, created, project_id, pipeline_id, pipeline_name, job_id, rule_name, muted, title, gist, text";
constexpr auto alertInScope = "coalesce(project_id = ?, true)";

std::vector<Alert> alertsWhere(Transaction& transaction, const QString& condition, const Cells& values)
{
    return transaction.all(
        phrase("select seq, {} from alerts where {}", alertColumns, condition), values, [](Statement& row) {
            Alert alert;
            row.read(alert.number, alert.id, alert.kind, alert.created, alert.project, alert.pipeline,
                     alert.pipelineName, alert.job, alert.rule, alert.muted, alert.title, alert.gist, alert.text);
            return alert;
        });
}

} // namespace

qint64 AlertRepository::add(const Alert& alert)
{
    return m_transaction
        .column<qint64>(
            phrase("insert into alerts ({}) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) returning seq", alertColumns),
            {alert.id, alert.kind, alert.created, alert.project, alert.pipeline, alert.pipelineName, alert.job,
             alert.rule, alert.muted, alert.title, alert.gist, alert.text})
        .front();
}

Alert AlertRepository::get(const AlertId& id)
{
    return theOne(withDeliveries(alertsWhere(m_transaction, "id = ?", {id})), "alert", id);
}

std::vector<AlertId> AlertRepository::startingWith(const QString& prefix)
{
    return m_transaction.column<AlertId>("select id from alerts where id >= ?1 and id < ?1 || '~' limit 3", {prefix});
}

qint64 AlertRepository::count(const Scope& scope)
{
    return m_transaction.value<qint64>(phrase("select count(*) from alerts where {}", alertInScope), {scope}).value();
}

std::vector<Alert> AlertRepository::list(const Scope& scope, const Page& page)
{
    return withDeliveries(alertsWhere(m_transaction, phrase("{} order by seq desc limit ? offset ?", alertInScope),
                                      {scope, page.limit, page.offset}));
}

std::vector<Alert> AlertRepository::ofJob(const JobId& job)
{
    return withDeliveries(alertsWhere(m_transaction, "job_id = ? order by seq desc", {job}));
}

std::optional<qint64> AlertRepository::position(const AlertId& id, const Scope& scope)
{
    return m_transaction.value<qint64>(
        phrase("select (select count(*) from alerts where {0} and seq > wanted.seq) from alerts wanted "
               "where {0} and id = ?",
               alertInScope),
        {scope, scope, id});
}

std::vector<Alert> AlertRepository::inMessage(qint64 message)
{
    return alertsWhere(m_transaction, "seq in (select alert from alert_contents where message = ?) order by seq",
                       {message});
}

std::vector<Alert> AlertRepository::between(qint64 after, qint64 upTo, qint64 limit)
{
    return alertsWhere(m_transaction, "seq > ? and seq <= ? order by seq limit ?", {after, upTo, limit});
}

std::vector<Alert> AlertRepository::withDeliveries(std::vector<Alert> alerts)
{
    for (Alert& alert : alerts) {
        alert.deliveries = m_transaction.all(
            "select channel_name, kind, recipient, id, gathers, state, attempts, time, problem from alert_contents c "
            "join alert_messages m on m.seq = c.message join alert_deliveries d on d.message = m.seq "
            "where alert = ? order by d.seq",
            {alert.number}, [](Statement& row) {
                Delivery delivery;
                row.read(delivery.channel, delivery.kind, delivery.recipient, delivery.messageId, delivery.gathered,
                         delivery.state, delivery.attempts, delivery.time, delivery.problem);
                return delivery;
            });
    }
    return alerts;
}

} // namespace penstock
