#pragma once

#include "engine/core/Job.h"

namespace penstock {

/// Something that jobs measure.
struct Metric {
    enum class Unit { None, Milliseconds, Bytes };

    QString name; ///< `revenue`, `job.duration_ms` or `step.Parser.records_out`. A custom metric's has no dot.
    QString label; ///< "Duration", without the step.
    QString step; ///< Of a step's standard metric.
    Unit unit = Unit::None;

    bool operator==(const Metric&) const = default;
};

struct Measurement {
    Metric metric;
    QString digits;
};

constexpr auto jobDurationMetric = "job.duration_ms";

/// The job's standard metrics, its custom ones, then those of each step: as far as they are known yet.
std::vector<Measurement> measurementsOf(const JobDetails& job);

/// "1.4 s", "3.2 MB" or, with every digit, "12,000.50".
QString measurementText(Metric::Unit unit, const QString& digits);

} // namespace penstock
