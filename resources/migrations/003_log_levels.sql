create table log_levels (
    version_id text not null references versions on delete cascade,
    logger text not null, -- empty for the root
    level text not null,
    primary key (version_id, logger)
) strict, without rowid;
