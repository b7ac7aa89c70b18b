#include "engine/store/Inventory.h"

namespace penstock {

QStringList Inventory::faults()
{
    QStringList found;
    for (const char* sql : {"select * from pragma_integrity_check where integrity_check <> 'ok'",
                            "select distinct 'A row of ' || \"table\" || ' refers to one of ' || parent || "
                            "' that is missing.' from pragma_foreign_key_check"})
        std::ranges::move(m_transaction.column<QString>(sql), std::back_inserter(found));
    return found;
}

void Inventory::visitTableFiles(const std::function<void(const DataFile&)>& visit)
{
    Statement row = m_transaction.query("select path, bytes, rows from layer_files indexed by layer_files_by_path "
                                        "where layer in (select id from layers where kind = 'table') group by path");
    for (DataFile file; row.next(); visit(file))
        row.read(file.path, file.bytes, file.rows);
}

std::vector<PackageId> Inventory::packages()
{
    return m_transaction.column<PackageId>("select package_id from templates union "
                                           "select substr(path, 10, 64) from layer_files where path glob 'packages/*'");
}

} // namespace penstock
