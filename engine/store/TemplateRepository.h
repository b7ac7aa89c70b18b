#pragma once

#include "engine/core/Pipeline.h"
#include "engine/store/Store.h"

namespace penstock {

/// Stored templates.
class TemplateRepository : public Repository {
public:
    using Repository::Repository;

    void add(const Template& added);
    Template get(const TemplateId& id);
    /// Newest first.
    std::vector<Template> in(const Scope& scope);
    std::vector<Template> ofPackage(const PackageId& package);
    void remove(const TemplateId& id);
};

} // namespace penstock
