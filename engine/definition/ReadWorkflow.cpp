#include "engine/definition/ReadWorkflow.h"

#include "engine/core/Names.h"
#include "engine/definition/CustomMetrics.h"
#include "engine/definition/Parameters.h"
#include "engine/definition/TableSettings.h"

#include <QHash>

namespace penstock {
namespace {

const QStringList attemptKeys{"retries", "retryDelay", "timeout"};

AttemptRules readAttemptRules(const YamlValue& mapping)
{
    AttemptRules rules;
    if (const YamlValue* retries = mapping.find("retries")) {
        rules.retries = retries->wholeNumber();
        if (rules.retries < 0 || rules.retries > AttemptRules::maxRetries)
            retries->refuse(phrase("retries must be from 0 to {}.", grouped(AttemptRules::maxRetries)));
    }
    if (const YamlValue* delay = mapping.find("retryDelay"))
        rules.retryDelay = delay->convert(parseDuration);
    if (const YamlValue* timeout = mapping.find("timeout")) {
        rules.timeout = timeout->convert(parseDuration);
        if (rules.timeout == Duration::zero())
            timeout->refuse("A timeout must be longer than 0. Leave it out to have none.");
    }
    return rules;
}

/// Reads `steps:` and the blocks inside it.
class BlockReader {
public:
    BlockReader(const std::vector<StepKind>& kinds, PackageTexts& package)
        : m_kinds(kinds)
        , m_package(package)
    {
    }

    Block readBlock(const YamlValue& list)
    {
        Block block;
        for (const YamlValue& item : list.items()) {
            if (item.find("if"))
                block.emplace_back(readCondition(item));
            else if (item.find("fork"))
                block.emplace_back(readFork(item));
            else
                block.emplace_back(readStep(item));
        }
        return block;
    }

private:
    Condition readCondition(const YamlValue& item)
    {
        if (const YamlValue* slip = item.find("else"))
            slip->refuse("Unknown key \"else\". Did you mean otherwise?");
        item.allowOnly({"if", "then", "otherwise"});
        Condition condition{readSqlText(*item.find("if")), readBlock(item.require("then", "An \"if\""))};
        if (const YamlValue* otherwise = item.find("otherwise"))
            condition.otherwise = readBlock(*otherwise);
        return condition;
    }

    Fork readFork(const YamlValue& item)
    {
        item.allowOnly({"fork"});
        const std::vector<YamlValue> branches = item.find("fork")->items();
        if (branches.empty() || branches.size() > maxForkBranches)
            item.refuse(phrase("A fork must have from 1 to {} branches.", grouped(maxForkBranches)));
        Fork fork;
        for (const YamlValue& branch : branches) {
            if (!branch.isList())
                branch.refuse("Each branch of a fork is a list of steps. Start it with two dashes: \"- - name:\".");
            fork.branches.push_back(readBlock(branch));
        }
        return fork;
    }

    Step readStep(const YamlValue& item)
    {
        const StepKind& kind = kindOf(item);
        item.allowOnly(m_commonKeys + attemptKeys + kind.keys + kind.settings);
        Step step{.name = readStepName(item.require("name", "The step")),
                  .kind = kind.name,
                  .where = item.where(),
                  .action = kind.read(item, m_package)};
        if (const YamlValue* output = item.find("output")) {
            if (!step.action->outline().hasRows)
                output->refuse(phrase("A {} step has no rows, so it cannot have an output.", kind.name));
            step.output = readOutput(*output);
        }
        if (const YamlValue* metrics = item.find("metrics"))
            step.metrics = readCustomMetrics(*metrics, step);
        step.attempts = readAttemptRules(item);
        return step;
    }

    const StepKind& kindOf(const YamlValue& item) const
    {
        const StepKind* found = nullptr;
        QString foundKey;
        for (const YamlValue& entry : item.entries()) {
            const auto kind = std::ranges::find_if(m_kinds, [&](auto& one) { return one.keys.contains(entry.key()); });
            if (kind == m_kinds.end())
                continue;
            if (found)
                entry.refuse(phrase("A step does one thing, but this has both {} and {}.", foundKey, entry.key()));
            found = &*kind;
            foundKey = entry.key();
        }
        if (!found)
            refuseStepOfNoKind(item);
        return *found;
    }

    [[noreturn]] void refuseStepOfNoKind(const YamlValue& item) const
    {
        QStringList kindKeys;
        QStringList settings;
        for (const StepKind& kind : m_kinds) {
            kindKeys += kind.keys;
            settings += kind.settings;
        }
        item.allowOnly(m_commonKeys + attemptKeys + kindKeys + settings
                       + QStringList{"if", "then", "otherwise", "fork"});
        item.refuse(phrase("The step does not say what to do. Give it {}, or make it an \"if\" or a \"fork\".",
                           listed(kindKeys, "or")));
    }

    QString readStepName(const YamlValue& value)
    {
        const QString& name = value.text();
        value.here([&] { checkIdentifier("step name", name); });
        if (name.contains('.'))
            value.refuse(phrase("The step name \"{}\" has a dot, which would make it read as ID.LAYER.", name));
        if (const int earlier = m_nameLines.value(name.toCaseFolded())) {
            value.refuse(phrase("There is already a step named {}, on line {}. Names must differ by more than letter "
                                "case.",
                                name, earlier));
        }
        m_nameLines.insert(name.toCaseFolded(), value.where().line);
        return name;
    }

    const QStringList m_commonKeys{"name", "output", "metrics"};
    const std::vector<StepKind>& m_kinds;
    PackageTexts& m_package;
    QHash<QString, int> m_nameLines;
};

} // namespace

Workflow readWorkflow(const QString& packageFolder, const QString& entryPoint, const std::vector<StepKind>& kinds)
{
    PackageTexts package(packageFolder);
    const YamlValue file = YamlValue::parse(package.read(entryPoint), entryPoint);
    file.allowOnly(QStringList{"name", "description", "parameters", "inputs", "steps"} + attemptKeys);

    const YamlValue& name = file.require("name", "The workflow");
    name.convert([](const QString& text) { checkIdentifier("workflow name", text); });
    Workflow workflow{.name = name.text(), .attempts = readAttemptRules(file)};
    if (const YamlValue* description = file.find("description"); description && !description->isNull())
        workflow.description = description->text().trimmed();
    if (const YamlValue* parameters = file.find("parameters"))
        workflow.parameters = readParameters(*parameters);
    if (const YamlValue* inputs = file.find("inputs"))
        workflow.inputs = readInputs(*inputs);

    const YamlValue& steps = file.require("steps", "The workflow");
    workflow.steps = BlockReader(kinds, package).readBlock(steps);
    if (allSteps(workflow.steps).empty())
        steps.refuse("The workflow needs at least one step.");
    return workflow;
}

} // namespace penstock
