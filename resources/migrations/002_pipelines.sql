create table pipelines (
    id text primary key,
    project_id text not null references projects,
    name text not null,
    description text not null,
    created integer not null,
    last_version_number integer not null default 0,
    -- Kept here, since jobs can be deleted.
    last_duration integer not null default 0,
    last_success_time integer,
    publications integer not null default 0,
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
    -- The activation. A schedule with no cron expression has an empty one; on demand it is NULL.
    cron text,
    timezone text not null default '',
    catch_up text not null default 'latest',
    on_change integer not null default 0,
    pins text not null default '{}',
    next_tick integer,
    paused_at integer,
    upgrade_to text references versions,
    unique (pipeline_id, number)
) strict;

create index versions_by_tick on versions (next_tick) where next_tick is not null and paused_at is null;
create index versions_on_change on versions (id) where cron = '' and paused_at is null;
create index upgrading_versions on versions (upgrade_to) where upgrade_to is not null;
create unique index one_active_version on versions (pipeline_id) where state <> 'ready';
create index versions_by_template on versions (template_id);

create table version_inputs (
    version_id text not null references versions on delete cascade,
    input_id text not null,
    catalog text not null references catalogs,
    primary key (version_id, input_id)
) strict, without rowid;

-- The layers that a version reads and writes, noted when it is set to run on changes.
create table version_layers (
    version_id text not null references versions on delete cascade,
    writes integer not null,
    catalog text not null,
    folded_name text not null,
    seen integer not null, -- changes up to this catalog version need no further job
    primary key (version_id, writes, catalog, folded_name)
) strict, without rowid;

create table skipped_ticks (
    pipeline_id text not null references pipelines on delete cascade,
    first integer not null,
    last integer not null,
    count integer not null,
    next integer not null,
    reason text not null,
    primary key (pipeline_id, first)
) strict, without rowid;

-- Outlives the jobs, so that a backfill never adds a tick's rows twice.
create table completed_ticks (
    pipeline_id text not null references pipelines on delete cascade,
    time integer not null,
    primary key (pipeline_id, time)
) strict, without rowid;

create table jobs (
    seq integer primary key autoincrement,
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
    held integer not null default 0, -- it waits for its version to be resumed
    has_turn integer not null default 0, -- it is its pipeline's next job
    attempts integer not null default 0,
    not_before integer,
    scheduled_time integer not null,
    previous_scheduled_time integer,
    timezone text not null,
    pins text not null,
    loggers text not null,
    retry_of text,
    resumes integer not null,
    publications_before integer, -- of its pipeline, when it ended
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
create index queued_jobs on jobs (pipeline_id, held, trigger = 'backfill') where state = 'submitted';
create index retrying_jobs on jobs (pipeline_id) where state = 'submitted' and attempts > 0;
create index jobs_in_turn on jobs (has_turn) where has_turn = 1;
create unique index one_job_in_turn on jobs (pipeline_id) where has_turn = 1;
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
