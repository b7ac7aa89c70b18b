#include "views/jobs/JobFilterBar.h"

#include "engine/control/Pipelines.h"
#include "models/Wording.h"

namespace penstock {

JobFilterBar::JobFilterBar(Console console, Period initial, Period longest)
    : m_navigator(console.navigator)
    , m_initial(initial)
    , m_state(new Choice("stateFilter", "State", optionsOf<JobState>("All states")))
    , m_type(new Choice("typeFilter", "Type", optionsOf<JobType>("All types")))
    , m_pipeline(new Choice("pipelineFilter", "Pipeline", {{{}, "All pipelines"}}))
    , m_period(new Choice("periodFilter", "Period"))
    , m_pipelines(console.backend)
{
    auto periods = optionsOf<Period>();
    periods.resize(static_cast<size_t>(longest) + 1);
    m_period->setOptions(periods);
    m_pipeline->setMaximumWidth(170);
    reset();
    setLayout(row({m_state, m_type, m_pipeline, m_period}));
    for (const Choice* choice : {m_state, m_type, m_pipeline, m_period})
        connect(choice, &Choice::currentIndexChanged, this, &JobFilterBar::changed);
}

JobSelection JobFilterBar::selection() const
{
    JobFilter filter{
        .project = m_navigator.scope(), .state = m_state->value<JobState>(), .type = m_type->value<JobType>()};
    if (!m_pipeline->key().isEmpty())
        filter.pipeline = PipelineId(m_pipeline->key());
    return {filter, *m_period->value<Period>()};
}

void JobFilterBar::setState(std::optional<JobState> state)
{
    m_state->choose(state ? word(*state) : QString());
}

void JobFilterBar::reset()
{
    for (Choice* choice : {m_state, m_type, m_pipeline})
        choice->setCurrentIndex(0);
    m_period->choose(word(m_initial));
}

void JobFilterBar::open()
{
    m_pipelines.run(
        [scope = m_navigator.scope()](const Engine& engine) {
            std::vector<Pipeline> pipelines = Pipelines(engine).list(scope);
            std::ranges::sort(pipelines, {}, [](const Pipeline& pipeline) { return pipeline.name.toCaseFolded(); });
            std::vector<Choice::Option> options{{{}, "All pipelines"}};
            for (const Pipeline& pipeline : pipelines)
                options.push_back({pipeline.id.text(), nameInScope(pipeline.name, pipeline.project, scope)});
            return options;
        },
        [this](const std::vector<Choice::Option>& options) { m_pipeline->setOptions(options); });
}

void JobFilterBar::refresh()
{
    m_pipelines.repeat();
}

Table* makeJobTable(Console console, PagedModel* model)
{
    auto* table = new Table("jobs", "Jobs", model, {116, 150, 72, 76, 100, 88, Table::stretch});
    table->setEmptyText("No job matches the filters.");
    table->onOpen([console](const QString& key) { console.navigator.open(placeOf(JobId(key))); });
    return table;
}

} // namespace penstock
