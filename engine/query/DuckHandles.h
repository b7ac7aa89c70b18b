#pragma once

#include "engine/core/Value.h"

#include <duckdb.h>

namespace penstock {

/// Owns one of the C API's handles.
template <typename Raw, void (*destroy)(Raw*)>
class Owned {
public:
    explicit Owned(Raw raw = {})
        : m_raw(raw)
    {
    }
    ~Owned() { destroy(&m_raw); }
    Q_DISABLE_COPY_MOVE(Owned)

    Raw get() const { return m_raw; }
    Raw* address() { return &m_raw; }

private:
    Raw m_raw;
};

/// Binds each `$name` of the statement to the parameter of that name, whatever its letter case. Throws Failed.
void bindValues(duckdb_prepared_statement statement, const Parameters& parameters);

/// One value of a column of text, whole numbers or booleans.
std::optional<QString> cellText(duckdb_vector column, duckdb_type type, idx_t row);

using OwnedDatabase = Owned<duckdb_database, duckdb_close>;
using OwnedConnection = Owned<duckdb_connection, duckdb_disconnect>;

struct DuckDatabase::Handle {
    std::unique_ptr<OwnedDatabase> database;
    bool canBeSpare = false;
};

QString reportOrDefault(const char* report);
/// These throw Failed.
void connectTo(duckdb_database database, OwnedConnection& connection);
void applySettings(duckdb_connection connection, const char* statements);

} // namespace penstock
