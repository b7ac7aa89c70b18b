#pragma once

#include "engine/core/Alert.h"
#include "models/PagedModel.h"

namespace penstock {

/// Of all its deliveries together: "Sent to 2".
StateLook lookOf(const Alert& alert);
StateLook lookOf(const Delivery& delivery);
/// When it was sent; or what went wrong, and when it is tried next.
QString deliveryNote(const Delivery& delivery, Time now);

/// When, what and delivery; with `detailed`, also what happened and what keeps it from arriving.
TableColumns alertColumns(bool detailed);
RowSource alertSource(const Scope& scope, bool detailed);

TableColumns ruleColumns();
std::vector<TableRow> ruleRows(const Engine& engine, const Scope& scope);

TableColumns muteColumns();
std::vector<TableRow> muteRows(const Engine& engine, const Scope& scope);

} // namespace penstock
