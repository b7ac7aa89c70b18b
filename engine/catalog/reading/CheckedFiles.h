#pragma once

#include "engine/catalog/reading/ReadTask.h"

namespace penstock {

/// What `select` gives for the task. For large files that are read in place, the process remembers its last answers
/// until a file is touched, so that linking files, running a job on them and querying them check them once.
QString checkedOnce(const ReadTask& task, QString (*select)(const ReadTask&));

} // namespace penstock
