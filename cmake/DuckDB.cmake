# Defines DuckDB::C: an installed DuckDB 1.4 or later, else its makers' npm packages, checked and cached.

find_path(DUCKDB_INCLUDE_DIR duckdb.h)
find_library(DUCKDB_LIBRARY duckdb)

set(declared "")
if(DUCKDB_INCLUDE_DIR AND DUCKDB_LIBRARY AND EXISTS "${DUCKDB_INCLUDE_DIR}/duckdb.h")
    # The header has no version macro; this function came with 1.4.
    file(STRINGS "${DUCKDB_INCLUDE_DIR}/duckdb.h" declared REGEX "duckdb_prepared_statement_column_count")
endif()

function(penstock_fetch_from_npm package sha256 member folder)
    get_filename_component(name "${member}" NAME)
    if(EXISTS "${folder}/${name}")
        return()
    endif()
    find_program(NPM npm REQUIRED)
    message(STATUS "Fetching ${package}")
    set(scratch "${folder}/download")
    file(REMOVE_RECURSE "${scratch}")
    file(MAKE_DIRECTORY "${scratch}")
    execute_process(COMMAND "${NPM}" pack --loglevel=error "${package}" WORKING_DIRECTORY "${scratch}"
                    OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
    file(GLOB archive "${scratch}/*.tgz")
    file(SHA256 "${archive}" actual)
    if(NOT actual STREQUAL sha256)
        message(FATAL_ERROR "${package} has the SHA-256 ${actual}, not ${sha256}.")
    endif()
    file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${scratch}" PATTERNS "${member}")
    file(RENAME "${scratch}/${member}" "${folder}/${name}")
    file(REMOVE_RECURSE "${scratch}")
endfunction()

if(declared)
    set(duckdb_headers "${DUCKDB_INCLUDE_DIR}")
    set(duckdb_library "${DUCKDB_LIBRARY}")
else()
    if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
        message(FATAL_ERROR "Install DuckDB 1.4 or later (duckdb.h and libduckdb): only the x86-64 build is fetched.")
    endif()
    if(DEFINED ENV{XDG_CACHE_HOME})
        set(duckdb_headers "$ENV{XDG_CACHE_HOME}/penstock/duckdb-1.5.6")
    else()
        set(duckdb_headers "$ENV{HOME}/.cache/penstock/duckdb-1.5.6")
    endif()
    set(duckdb_library "${duckdb_headers}/libduckdb.so")
    file(MAKE_DIRECTORY "${duckdb_headers}")
    file(LOCK "${duckdb_headers}" DIRECTORY GUARD FILE)
    # The library's package has no header. The C API only grows, so an older header serves.
    penstock_fetch_from_npm(duckdb@1.4.4 5bb967dcbcd517670ba5f169f238fb9d6787e53752c60ebe24386169d76941ed
                            package/src/duckdb/src/include/duckdb.h "${duckdb_headers}")
    penstock_fetch_from_npm(@duckdb/node-bindings-linux-x64@1.5.6-r.1
                            1b9f82478539bb9a1d1df44bd103121a12ae52142c07158dc52b97d2ec1d69ff
                            package/libduckdb.so "${duckdb_headers}")
endif()

add_library(DuckDB::C SHARED IMPORTED)
set_target_properties(DuckDB::C PROPERTIES
    IMPORTED_LOCATION "${duckdb_library}" INTERFACE_INCLUDE_DIRECTORIES "${duckdb_headers}")
