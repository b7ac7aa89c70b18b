create table mail_server (
    only_row integer primary key check (only_row = 1),
    url text not null,
    sender text not null,
    user text not null,
    password_secret text not null,
    ca_file text not null
) strict;

create table alert_channels (
    id text primary key,
    name text not null unique,
    pipelines text not null -- JSON
) strict;

insert into alert_channels values ('default', 'Pipeline Failure Notification', '[]');

create table alert_targets (
    channel_id text not null references alert_channels on delete cascade,
    kind text not null,
    address text not null,
    unique (channel_id, kind, address)
) strict;

create table alert_rules (
    id text primary key,
    name text not null unique,
    created integer not null,
    pipeline_id text not null references pipelines on delete cascade,
    channel_id text not null references alert_channels,
    kind text not null,
    duration integer not null,
    expression text not null,
    last_success integer,
    firing_since integer,
    problem text not null default ''
) strict;

create index alert_rules_by_pipeline on alert_rules (pipeline_id);

create table alert_mutes (
    pipeline_id text primary key references pipelines on delete cascade,
    until integer not null
) strict;

-- The outbox. It holds all that a message says and refers to nothing outside, so that deleting a job, pipeline, rule
-- or channel takes no alert along.
create table alerts (
    seq integer primary key,
    id text not null unique,
    kind text not null,
    created integer not null,
    project_id text,
    pipeline_id text,
    pipeline_name text not null,
    job_id text,
    rule_name text not null,
    muted integer not null,
    title text not null,
    gist text not null,
    text text not null
) strict;

create index alerts_by_project on alerts (project_id);
create index alerts_by_job on alerts (job_id);

create table alert_messages (
    seq integer primary key,
    id text not null,
    channel_id text not null,
    channel_name text not null,
    created integer not null,
    gathers integer not null,
    open_until integer -- further alerts may join it until then
) strict;

create index alert_messages_by_time on alert_messages (channel_id, gathers, created);
create index open_alert_messages on alert_messages (channel_id) where open_until is not null;

create table alert_contents (
    message integer not null references alert_messages,
    alert integer not null references alerts,
    primary key (message, alert)
) strict, without rowid;

create index alert_contents_by_alert on alert_contents (alert);

create table alert_deliveries (
    seq integer primary key,
    message integer not null references alert_messages,
    kind text not null,
    address text not null,
    recipient text not null, -- the address as it may be shown
    state text not null,
    attempts integer not null,
    time integer not null, -- when it is due, or when it ended
    problem text not null,
    refused integer not null default 0
) strict;

create index alert_deliveries_by_message on alert_deliveries (message);
create index waiting_alert_deliveries on alert_deliveries (kind, address, time) where state = 'waiting';
