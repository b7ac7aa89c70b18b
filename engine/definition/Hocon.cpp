#include "engine/definition/Hocon.h"

#include "engine/definition/HoconSyntax.h"

#include <QScopeGuard>

#include <set>
#include <span>

namespace penstock {
namespace hocon {
namespace {

constexpr size_t maxChain = 1000;
constexpr qint64 maxWork = 1'000'000;
constexpr qint64 smallStepsPerValue = 16;

template <typename Form>
const Form* as(const ExpressionPtr& expression)
{
    return expression ? std::get_if<Form>(&expression->form) : nullptr;
}

template <typename Form>
ExpressionPtr made(Form form, const Location& where)
{
    return std::make_shared<Expression>(Expression{std::move(form), where});
}

const char* nounOf(const ExpressionPtr& value)
{
    return as<Object>(value) ? "an object" : as<Array>(value) ? "an array" : "text";
}

/// Evaluates lazily, one level at a time, so that an object's fields can refer to each other and a value
/// that is overridden is never looked at. To evaluate is to find the scalar, array or object that an
/// expression stands for, whose children are still as written; a null pointer means undefined.
class Resolver {
public:
    explicit Resolver(ExpressionPtr root)
        : m_root(std::move(root))
    {
    }

    HoconValue document() { return *expand({m_root}); }

private:
    std::optional<HoconValue> expand(const Expressions& definitions)
    {
        const ExpressionPtr& newest = definitions.back();
        if (std::ranges::count(m_ancestors, newest) > 0)
            throw Invalid(newest->where, "This value holds itself: its substitutions make a cycle.");
        if (m_ancestors.size() > maxNesting)
            throw Invalid(newest->where, phrase("Values are nested more than {} deep.", maxNesting));
        const ExpressionPtr value = merge(definitions);
        if (!value)
            return std::nullopt;
        m_ancestors.push_back(newest);
        const auto leave = qScopeGuard([this] { m_ancestors.pop_back(); });

        HoconValue result{.where = value->where};
        const auto addChild = [&](const QString& key, const Expressions& childDefinitions) {
            spend(1, newest->where);
            if (auto child = expand(childDefinitions)) {
                child->key = key;
                result.children.push_back(std::move(*child));
            }
        };
        if (const auto* object = as<Object>(value)) {
            result.kind = HoconValue::Kind::Object;
            for (const auto& [key, childDefinitions] : object->fields)
                addChild(key, childDefinitions);
        } else if (const auto* array = as<Array>(value)) {
            result.kind = HoconValue::Kind::Array;
            for (const ExpressionPtr& item : array->items)
                addChild({}, {item});
        } else {
            result.kind = as<Scalar>(value)->kind;
            result.text = as<Scalar>(value)->text;
        }
        return result;
    }

    /// What a key's definitions come to: the newest wins, but objects that follow each other merge.
    ExpressionPtr merge(std::span<const ExpressionPtr> definitions)
    {
        Expressions objects;
        for (auto definition = definitions.rbegin(); definition != definitions.rend(); ++definition) {
            ExpressionPtr value = evaluate(*definition);
            if (as<Object>(value))
                objects.push_back(std::move(value));
            else if (value && objects.empty())
                return value;
            else if (value)
                break;
        }
        if (objects.size() < 2)
            return objects.empty() ? nullptr : objects.front();
        std::ranges::reverse(objects);
        ExpressionPtr& merged = m_merged[objects];
        if (!merged)
            merged = joinObjects(objects, objects.front()->where);
        return merged;
    }

    ExpressionPtr evaluate(const ExpressionPtr& expression)
    {
        const auto* substitution = as<Substitution>(expression);
        const auto* concatenation = as<Concatenation>(expression);
        if (!substitution && !concatenation)
            return expression;
        if (const auto known = m_values.find(expression); known != m_values.end())
            return known->second;
        if (m_inProgress.size() >= maxChain)
            throw Invalid(expression->where, phrase("Substitutions build on each other more than {} deep.", maxChain));
        m_inProgress.insert(expression);
        const ExpressionPtr value = substitution ? substitute(*substitution, expression->where)
                                                 : concatenate(*concatenation, expression->where);
        m_inProgress.erase(expression);
        return m_values[expression] = value;
    }

    ExpressionPtr substitute(const Substitution& substitution, const Location& where)
    {
        bool lookedBack = false;
        ExpressionPtr value = valueAt(substitution.includedAt + substitution.path, lookedBack);
        if (!value && !substitution.includedAt.isEmpty())
            value = valueAt(substitution.path, lookedBack);
        if (value)
            return value;
        const QString name = substitution.path.join('.');
        if (qEnvironmentVariableIsSet(name.toUtf8()))
            return made(Scalar{.text = qEnvironmentVariable(name.toUtf8())}, where);
        if (substitution.optional)
            return nullptr;
        throw Invalid(where,
                      lookedBack ? phrase("${{{}}} depends on itself: the substitutions make a cycle.", name)
                                 : phrase("${{{}}} is set neither in the file nor in the environment.", name));
    }

    /// A key that is being evaluated has, for that purpose, the value that it had before.
    ExpressionPtr valueAt(const QStringList& path, bool& lookedBack)
    {
        ExpressionPtr value = m_root;
        for (const QString& key : path) {
            const auto* object = as<Object>(value);
            if (!object || !object->fields.contains(key))
                return nullptr;
            const Expressions& definitions = object->fields.at(key);
            spend(1 + definitions.size() / smallStepsPerValue, definitions.back()->where);
            const auto end = std::ranges::find_if(
                definitions, [this](const ExpressionPtr& definition) { return m_inProgress.contains(definition); });
            lookedBack |= end != definitions.end();
            value = merge({definitions.begin(), end});
        }
        return value;
    }

    ExpressionPtr concatenate(const Concatenation& concatenation, const Location& where)
    {
        Expressions values;
        for (const ExpressionPtr& piece : concatenation.pieces) {
            if (ExpressionPtr value = evaluate(piece))
                values.push_back(std::move(value));
        }
        if (!std::ranges::all_of(values, as<Scalar>))
            std::erase_if(values,
                          [](const ExpressionPtr& value) { return as<Scalar>(value) && as<Scalar>(value)->isGap; });
        if (values.empty())
            return nullptr;
        for (const ExpressionPtr& value : values) {
            if (value->form.index() != values.front()->form.index()) {
                throw Invalid(where,
                              phrase("Cannot join {} and {}. Is a comma or a line break missing?",
                                     nounOf(values.front()), nounOf(value)));
            }
        }
        if (as<Object>(values.front()))
            return joinObjects(values, where);
        return as<Array>(values.front()) ? joinArrays(values, where) : joinScalars(values, where);
    }

    ExpressionPtr joinObjects(const Expressions& objects, const Location& where)
    {
        Object joined;
        for (const ExpressionPtr& object : objects) {
            for (const auto& [key, definitions] : as<Object>(object)->fields) {
                spend(definitions.size(), where);
                std::ranges::copy(definitions, std::back_inserter(joined.fields[key]));
            }
        }
        return made(std::move(joined), where);
    }

    ExpressionPtr joinArrays(const Expressions& arrays, const Location& where)
    {
        Array joined;
        for (const ExpressionPtr& array : arrays) {
            spend(as<Array>(array)->items.size(), where);
            std::ranges::copy(as<Array>(array)->items, std::back_inserter(joined.items));
        }
        return made(std::move(joined), where);
    }

    ExpressionPtr joinScalars(const Expressions& scalars, const Location& where)
    {
        Scalar joined{.kind = scalars.size() == 1 ? as<Scalar>(scalars.front())->kind : HoconValue::Kind::Text};
        for (const ExpressionPtr& scalar : scalars) {
            spend(as<Scalar>(scalar)->text.size() / smallStepsPerValue, where);
            joined.text += as<Scalar>(scalar)->text;
        }
        return made(std::move(joined), where);
    }

    /// A few lines of substitutions can stand for more than any memory holds.
    void spend(qint64 work, const Location& where)
    {
        m_work += work;
        if (m_work > maxWork)
            throw Invalid(where, phrase("The file expands to more than the limit of {} values.", grouped(maxWork)));
    }

    ExpressionPtr m_root;
    std::map<ExpressionPtr, ExpressionPtr> m_values;
    std::map<Expressions, ExpressionPtr> m_merged;
    std::set<ExpressionPtr> m_inProgress;
    Expressions m_ancestors;
    qint64 m_work = 0;
};

} // namespace
} // namespace hocon

HoconValue readHocon(const QString& path)
{
    return hocon::Resolver(hocon::parseFile(path)).document();
}

} // namespace penstock
