#include "engine/core/Hrn.h"

#include "engine/core/Error.h"
#include "engine/core/Names.h"

#include <QRegularExpression>

namespace penstock {

Hrn Hrn::parseCatalog(const QString& text)
{
    static const QRegularExpression shape(R"(\Ahrn:[\w-]{1,64}:data:[\w-]{0,64}:[^:\s\p{C}]{0,200}:[^:]+\z)");
    if (!shape.match(text).hasMatch())
        throw Invalid(phrase("\"{}\" is not a catalog HRN. One looks like hrn:local:data:::sales.", text));
    Hrn hrn(text);
    checkIdentifier("catalog ID", hrn.resource());
    return hrn;
}

Hrn Hrn::forCatalog(const QString& idOrHrn)
{
    if (idOrHrn.contains(':'))
        return parseCatalog(idOrHrn);
    checkIdentifier("catalog ID", idOrHrn);
    return Hrn("hrn:local:data:::" + idOrHrn);
}

Hrn Hrn::forProject(const ProjectId& project)
{
    return Hrn("hrn:local:authorization:::project/" + project.text());
}

} // namespace penstock
