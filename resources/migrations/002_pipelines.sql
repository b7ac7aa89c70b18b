create table pipelines (
    id text primary key,
    project_id text not null references projects,
    name text not null,
    description text not null,
    created integer not null,
    last_version_number integer not null default 0,
    unique (project_id, name)
) strict;

-- runtime_config, cluster and the lists and maps below are JSON.
create table templates (
    id text primary key,
    project_id text not null references projects,
    name text not null,
    description text not null,
    created integer not null,
    environment text not null,
    package_id text not null,
    entry_point text not null,
    input_catalog_ids text not null,
    runtime_config text not null,
    cluster text not null
) strict;

create index templates_by_package on templates (package_id);

create table versions (
    id text primary key,
    pipeline_id text not null references pipelines on delete cascade,
    template_id text not null references templates,
    number integer not null,
    name text not null,
    state text not null,
    created integer not null,
    updated integer not null,
    output_catalog text not null references catalogs,
    runtime_config text not null,
    cluster text not null,
    unique (pipeline_id, number)
) strict;

create unique index one_active_version on versions (pipeline_id) where state <> 'ready';
create index versions_by_template on versions (template_id);

create table version_inputs (
    version_id text not null references versions on delete cascade,
    input_id text not null,
    catalog text not null references catalogs,
    primary key (version_id, input_id)
) strict, without rowid;

create table jobs (
    seq integer primary key,
    id text not null unique,
    project_id text not null,
    pipeline_id text not null,
    version_id text not null references versions on delete cascade,
    type text not null,
    state text not null,
    trigger text not null,
    created integer not null,
    started integer,
    ended integer,
    owner text, -- the process that runs it, or that it is kept for; NULL once it has ended
    cancel_requested integer not null default 0,
    memory_cap integer,
    activity text not null default '',
    error_step text,
    error_message text,
    rows_published integer not null default 0,
    lines_below_level integer not null default 0,
    runtime_config text not null,
    -- Not foreign keys: history outlives a catalog that a job was given in place of its version's.
    output_catalog text not null,
    output_version integer
) strict;

create unique index one_running_job on jobs (pipeline_id) where state = 'running';
create index owned_jobs on jobs (owner) where owner is not null;
create index queued_jobs on jobs (pipeline_id) where state = 'submitted';
create index jobs_by_state on jobs (state);
create index jobs_by_project on jobs (project_id);
create index jobs_by_pipeline on jobs (pipeline_id);
create index jobs_by_version on jobs (version_id);
create index jobs_by_end on jobs (ended, state, project_id, pipeline_id, type);

create table job_inputs (
    job integer not null references jobs on delete cascade,
    input_id text not null,
    catalog text not null,
    version integer,
    primary key (job, input_id)
) strict, without rowid;

create table job_steps (
    job integer not null references jobs on delete cascade,
    position integer not null,
    name text not null,
    kind text not null,
    state text not null,
    attempts integer not null,
    started integer,
    ended integer,
    counters text not null,
    percent integer,
    primary key (job, position)
) strict, without rowid;

create table job_metrics (
    job integer not null references jobs on delete cascade,
    name text not null,
    value text not null,
    primary key (job, name)
) strict, without rowid;
