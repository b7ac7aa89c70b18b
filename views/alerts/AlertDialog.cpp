#include "views/alerts/AlertDialog.h"

#include "engine/alerts/AlertText.h"
#include "engine/alerts/ChannelKind.h"
#include "engine/control/AlertChannels.h"
#include "engine/control/Alerts.h"
#include "models/alerts/AlertRows.h"
#include "views/alerts/MailServerCard.h"
#include "views/alerts/RuleDialogs.h"
#include "views/forms/FormDialog.h"
#include "views/theme/Theme.h"

#include <QPlainTextEdit>

namespace penstock {
namespace {

/// For each delivery its state and recipient, over a note that is never cut short.
class DeliveryList : public QWidget {
public:
    DeliveryList()
        : m_grid(new QGridLayout(this))
    {
        m_grid->setContentsMargins({});
        m_grid->setHorizontalSpacing(cardGap);
        m_grid->setVerticalSpacing(2);
        m_grid->setColumnStretch(1, 1);
    }

    void display(const std::vector<Delivery>& deliveries, Time now)
    {
        for (size_t index = 0; index < deliveries.size(); ++index) {
            if (index == m_lines.size())
                addLine(static_cast<int>(index));
            m_lines[index].state->setLook(lookOf(deliveries[index]));
            m_lines[index].recipient->setText(deliveries[index].recipient);
            m_lines[index].note->setText(deliveryNote(deliveries[index], now));
        }
    }

private:
    struct Line {
        Badge* state;
        Label* recipient;
        Label* note;
    };

    void addLine(int index)
    {
        const Line& line = m_lines.emplace_back(Line{
            new Badge(phrase("deliveryState{}", index)), new Label({}, Label::Role::Body, phrase("recipient{}", index)),
            (new Label({}, Label::Role::Muted, phrase("deliveryNote{}", index)))->wrapping()});
        m_grid->addWidget(line.state, 3 * index, 0, Qt::AlignLeft);
        m_grid->addWidget(line.recipient, 3 * index, 1);
        m_grid->addWidget(line.note, 3 * index + 1, 1);
        m_grid->setRowMinimumHeight(3 * index + 2, 4);
    }

    QGridLayout* m_grid;
    std::vector<Line> m_lines;
};

QWidget* buttonRow(std::initializer_list<QWidget*> buttons)
{
    auto* holder = new QWidget;
    holder->setLayout(row(buttons));
    return holder;
}

class AlertDialog : public FormDialog {
public:
    AlertDialog(Console console, QWidget* parent, const Alert& alert)
        : FormDialog(console, parent, "alertDialog", alert.title, alert.job ? "Open job" : "")
        , m_deliveries(new DeliveryList)
        , m_retry(makeButton("Try again now", "retryAlert", this, [this, id = alert.id] { retry(id); }))
        , m_refresh(console.backend)
        , m_action(console.backend)
    {
        resize(820, height());
        setDismissText("Close");
        auto* text = named(new QPlainTextEdit(alert.text), "alertText", "The alert's text");
        text->setReadOnly(true);
        text->setFont(fixedFont());
        text->setFixedHeight(text->fontMetrics().lineSpacing() * std::min<int>(alert.text.count('\n') + 3, 16) + 20);
        form()->addWide(text);
        form()->addWide(new Label("Delivery", Label::Role::Heading));
        if (alert.deliveries.empty())
            addNote(alert.muted ? "The pipeline was muted, so this was not sent." : summaryOf(alert).problem);
        form()->addWide(m_deliveries);
        QPushButton* mute = makeButton("Mute the pipeline…", "muteThis", this, [this, pipeline = alert.pipeline] {
            accept();
            askToMute(m_console, parentWidget(), pipeline);
        });
        form()->addWide(buttonRow({m_retry, mute, nullptr}));
        mute->setVisible(alert.pipeline.has_value());
        onSubmit([this, job = alert.job] {
            accept();
            if (job)
                m_console.navigator.open(placeOf(*job));
        });

        display(alert);
        m_refresh.run([id = alert.id](const Engine& engine) { return Alerts(engine).find(id.text()); },
                      [this](const Alert& current) { display(current); });
        connect(&console.backend, &Backend::changed, this, [this] { m_refresh.repeat(); });
    }

private:
    void display(const Alert& alert)
    {
        m_deliveries->display(alert.deliveries, m_console.backend.now());
        const auto standing = summaryOf(alert).standing;
        const bool isStuck =
            standing == DeliverySummary::Standing::Retrying || standing == DeliverySummary::Standing::Failed;
        m_retry->setVisible(isStuck && alert.kind != AlertKind::Test);
    }

    void retry(const AlertId& id)
    {
        m_action.run([id](const Engine& engine) { Alerts(engine).retry(id); }, [] {});
    }

    DeliveryList* m_deliveries;
    QPushButton* m_retry;
    Request m_refresh;
    Request m_action;
};

class TestDialog : public FormDialog {
public:
    TestDialog(Console console, QWidget* parent, const AlertChannel& channel)
        : FormDialog(console, parent, "testDialog", "Test of " + channel.name, {})
        , m_summary(addNote("Sending…"))
        , m_deliveries(new DeliveryList)
        , m_setUp(makeButton(
              "Set up the mail server", "setUpMail", this, [this] { setUp(); }, ButtonRole::Primary))
        , m_test(console.backend)
        , m_lookUp(console.backend)
    {
        form()->addWide(m_deliveries);
        form()->addWide(buttonRow({m_setUp, nullptr}));
        m_setUp->hide();
        m_test.run(
            [channel](const Engine& engine, std::stop_token stop) { return AlertChannels(engine).test(channel, stop); },
            [this](const Alert& alert) { display(alert); }, [this](const QString& message) { conclude(message); });
        if (channel.targets.empty() || !addressesOf(channel, emailKind).isEmpty()) {
            m_lookUp.run([](const Engine& engine) { return AlertChannels(engine).mailServer().has_value(); },
                         [this](bool isSet) { m_setUp->setHidden(isSet); });
        }
    }

private:
    void display(const Alert& alert)
    {
        m_deliveries->display(alert.deliveries, m_console.backend.now());
        conclude(phrase("The test reached {} of {}.",
                        std::ranges::count(alert.deliveries, DeliveryState::Sent, &Delivery::state),
                        counted(std::ssize(alert.deliveries), "recipient")));
    }

    void conclude(const QString& summary)
    {
        m_summary->setText(summary);
        setDismissText("Close");
    }

    void setUp()
    {
        accept();
        askForMailServer(m_console, parentWidget(), {});
    }

    Label* m_summary;
    DeliveryList* m_deliveries;
    QPushButton* m_setUp;
    Request m_test;
    Request m_lookUp;
};

/// A Request that goes with its parent.
struct AlertLookUp : QObject {
    AlertLookUp(Backend& backend, QObject* parent)
        : QObject(parent)
        , request(backend)
    {
    }

    Request request;
};

} // namespace

void showAlert(Console console, QWidget* parent, const AlertId& id)
{
    // A double click must open one dialog.
    if (parent->findChild<QObject*>("alertLookUp", Qt::FindDirectChildrenOnly))
        return;
    auto* lookUp = new AlertLookUp(console.backend, parent);
    lookUp->setObjectName("alertLookUp");
    lookUp->request.run([id](const Engine& engine) { return Alerts(engine).find(id.text()); },
                        [=](const Alert& alert) {
                            lookUp->deleteLater();
                            (new AlertDialog(console, parent, alert))->open();
                        },
                        [=](const QString& message) {
                            lookUp->deleteLater();
                            emit console.backend.failed(message);
                        });
}

void sendTest(Console console, QWidget* parent, const AlertChannel& channel)
{
    (new TestDialog(console, parent, channel))->open();
}

Table* makeAlertTable(Console console, bool detailed)
{
    auto* model = new PagedModel(console.backend, alertColumns(detailed), nullptr);
    auto* table = new Table("alerts", "Alerts", model,
                            detailed ? std::vector{104, Table::stretch, Table::stretch, 136, Table::stretch}
                                     : std::vector{96, Table::stretch, 136});
    model->setParent(table);
    table->setEmptyText(detailed ? "No alerts. Each failed job will be listed here, with its delivery." : "No alerts.");
    table->onOpen([console, table](const QString& key) { showAlert(console, table, AlertId(key)); });

    const auto refresh = [console, model, detailed, shown = std::make_shared<std::optional<Scope>>()] {
        const Scope scope = console.navigator.scope();
        if (*shown && **shown == scope)
            return model->refresh();
        shown->emplace(scope);
        model->setSource(alertSource(scope, detailed));
    };
    keepLive(table, console.backend, refresh);
    QObject::connect(&console.navigator, &Navigator::moved, table, [table, refresh] {
        if (table->isVisible())
            refresh();
    });
    return table;
}

JobAlertButton::JobAlertButton(Console console)
    : m_request(console.backend)
{
    named(this, "jobAlert", "This job's alert");
    hide();
    connect(this, &QPushButton::clicked, this, [this, console] { showAlert(console, this, m_alert); });
}

void JobAlertButton::setJob(const JobId& job)
{
    if (std::exchange(m_job, job) == job)
        return m_request.repeat();
    hide();
    m_request.run([job](const Engine& engine) { return Alerts(engine).ofJob(job); },
                  [this](const std::vector<Alert>& alerts) {
                      const auto failure = std::ranges::find(alerts, AlertKind::Failure, &Alert::kind);
                      setVisible(failure != alerts.end());
                      if (failure != alerts.end()) {
                          m_alert = failure->id;
                          setText("Alert: " + summaryOf(*failure).text);
                      }
                  });
}

} // namespace penstock
