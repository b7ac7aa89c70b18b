create table projects (
    id text primary key,
    name text not null,
    created integer not null
) strict;

insert into projects values ('default', 'Default', unixepoch() * 1000);

create table catalogs (
    hrn text primary key,
    project_id text not null references projects,
    created integer not null
) strict;

create table project_links (
    project_id text not null references projects on delete cascade,
    catalog text not null references catalogs,
    primary key (project_id, catalog)
) strict, without rowid;

create table catalog_versions (
    catalog text not null references catalogs on delete cascade,
    number integer not null,
    created integer not null,
    job_id text, -- not a foreign key: data outlives the history of jobs
    cause text not null,
    primary key (catalog, number)
) strict, without rowid;

create table layers (
    id integer primary key,
    catalog text not null references catalogs on delete cascade,
    name text not null,
    folded_name text not null,
    kind text not null,
    writer text references pipelines on delete set null,
    still_version integer, -- of a linked layer: the version whose files were last seen to have stopped changing
    unique (catalog, folded_name)
) strict;

create index layers_by_writer on layers (writer);

-- One row for each catalog version that changed the layer. The last three columns are JSON.
create table layer_changes (
    layer integer not null references layers on delete cascade,
    version integer not null,
    schema text not null,
    patterns text not null,
    settings text not null,
    primary key (layer, version)
) strict, without rowid;

-- A file belongs to the versions from `added` up to, but not including, `removed`.
create table layer_files (
    id integer primary key,
    layer integer not null references layers on delete cascade,
    added integer not null,
    removed integer,
    path text not null, -- relative, if it is inside the workspace
    bytes integer not null,
    rows integer not null,
    identity text not null,
    fingerprint text not null
) strict;

create index layer_files_by_end on layer_files (layer, removed);
create index layer_files_by_path on layer_files (path);

-- Files that no version has any more. A row goes once its file is gone, so that a crash leaves none behind.
create table expired_files (path text primary key) strict, without rowid;

-- Periods in milliseconds; NULL is for ever.
create table retention (
    only_row integer primary key check (only_row = 1),
    jobs integer,
    logs integer,
    catalog_versions integer
) strict;
