#pragma once

#include <array>

/// The names that the engine's own classes log under.
namespace penstock::loggers {

/// The ancestor of them all.
constexpr auto engine = "penstock.engine";

constexpr auto job = "penstock.engine.Job";
constexpr auto workflow = "penstock.engine.Workflow";
constexpr auto tables = "penstock.engine.Tables";
constexpr auto publisher = "penstock.engine.Publisher";

inline constexpr std::array all{job, workflow, tables, publisher};

} // namespace penstock::loggers
