#pragma once

#include "engine/system/Files.h"
#include "tests/support/Test.h"

#include <QJsonDocument>
#include <QJsonValue>

/// A job on real data: three million flights, summed up by the state that they left from.
namespace penstock::test::flights {

constexpr auto workflow = R"(name: delays
inputs: {air.flights: {format: parquet}, air.airports: {format: csv}}
steps:
  - name: ByState
    sql: >
      select state, count(*) as flights, sum(delay) as minutes, count_if(delay > 15) as late
      from air.flights join air.airports on origin = iata group by all
    output: byOriginState
)";

/// The rows of `byOriginState`, ordered by state.
inline QJsonValue expected()
{
    const QString text = readTextFile(sharedPath("data/expected.json"), "expected.json");
    return QJsonDocument::fromJson(text.toUtf8())["byOriginState"];
}

} // namespace penstock::test::flights
