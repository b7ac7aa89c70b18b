#pragma once

#include "views/forms/Fields.h"

namespace penstock {

/// Makes a template from a package, which it checks as the user types.
class NewTemplateDialog : public FormDialog {
public:
    NewTemplateDialog(Console console, QWidget* parent);

private:
    void showWorkflow(const std::optional<WorkflowSummary>& workflow);
    void loadEnvironments();
    void create();

    PackageField* m_package;
    QLineEdit* m_entryPoint = nullptr;
    QLineEdit* m_name = nullptr;
    QLineEdit* m_description = nullptr;
    Choice* m_project = nullptr;
    Choice* m_environment;
    QLineEdit* m_inputIds = nullptr;
    ParameterFields* m_parameters;
    ResourceFields* m_resources;
    Request m_environments;
};

} // namespace penstock
