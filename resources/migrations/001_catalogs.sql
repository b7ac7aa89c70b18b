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
