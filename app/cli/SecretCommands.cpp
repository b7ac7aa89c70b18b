#include "app/cli/Invocation.h"
#include "engine/control/Secrets.h"

#include <QRegularExpression>
#include <QScopeGuard>
#include <QStringDecoder>

#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

namespace penstock::cli {
namespace {

/// Enough for the largest value in any encoding, so that a larger one is refused and never cut.
constexpr qint64 maxSecretInputBytes = 8 * maxSecretBytes;

Json secretJson(const SecretInfo& secret)
{
    return Json::object({{"name", secret.name}, {"updated", secret.updated}});
}

/// On a terminal, one line that is not shown. Else all of standard input.
QByteArray readSecretInput(const QString& name)
{
    QFile input;
    input.open(STDIN_FILENO, QIODevice::ReadOnly | QIODevice::Unbuffered);
    termios shown{};
    if (::tcgetattr(STDIN_FILENO, &shown) != 0)
        return input.read(maxSecretInputBytes);

    termios hidden = shown;
    hidden.c_lflag &= ~tcflag_t(ECHO);
    ::tcsetattr(STDIN_FILENO, TCSAFLUSH, &hidden);
    // Flushing keeps further lines of a pasted value from reaching the shell.
    const auto restore = qScopeGuard([&] { ::tcsetattr(STDIN_FILENO, TCSAFLUSH, &shown); });
    tell(phrase("Type the value of {} and press Enter. It is not shown.", name));
    QByteArray line = input.readLine(maxSecretInputBytes);
    constexpr qsizetype longestTerminalLine = 4095;
    if (int waiting = 0;
        line.size() > longestTerminalLine || (::ioctl(STDIN_FILENO, FIONREAD, &waiting) == 0 && waiting > 0)) {
        throw Invalid(phrase("A terminal takes only one short line. Use: penstock secret set {} < FILE", name));
    }
    return line;
}

void setSecret(Invocation& call)
{
    const QString name = call.text("NAME");
    SecretStore::checkName(name);
    const QByteArray bytes = readSecretInput(name);
    QStringDecoder decode(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8),
                          QStringConverter::Flag::Stateless);
    QString value = decode(bytes);
    if (decode.hasError() && bytes.size() < maxSecretInputBytes)
        throw Invalid(
            phrase("The value of the secret {} is not UTF-8 text. Encode it first, with Base64 for one.", name));
    // `echo` and editors add a line end to a password. A key of several lines needs its last one.
    static const QRegularExpression oneLine(R"(\A([^\r\n]*)(\r\n?|\n)\z)");
    if (const auto line = oneLine.match(value); line.hasMatch())
        value = line.captured(1);

    const SecretInfo secret = Secrets(call.engine()).set(name, value);
    call.result(name, secretJson(secret), phrase("Saved the secret {}.", name));
    if (const QString bare = value.trimmed(); bare != value && !bare.contains('\n'))
        call.remark("Its value starts or ends with a space or a line break, which is kept.");
}

void listSecrets(Invocation& call)
{
    Listing listing(call, {"NAME", "UPDATED"});
    for (const SecretInfo& secret : Secrets(call.engine()).list())
        listing.add(secret.name, secretJson(secret), {secret.name, localText(secret.updated)});
    listing.finish("No secrets.");
}

void showSecret(Invocation& call)
{
    const SecretInfo secret = Secrets(call.engine()).get(call.text("NAME"));
    call.result(secret.name, secretJson(secret), [&] {
        printFields({{"Secret", secret.name}, {"Updated", localText(secret.updated)}});
    });
}

void deleteSecret(Invocation& call)
{
    Secrets secrets(call.engine());
    const SecretInfo secret = secrets.get(call.text("NAME"));
    secrets.remove(secret.name);
    call.result(secret.name, secretJson(secret), phrase("Deleted the secret {}.", secret.name));
}

} // namespace

Commands secretCommands()
{
    const Argument name{"NAME", "The secret's name: letters, digits, _, - and ."};
    return {
        {"secret", "Secrets: passwords and keys that are masked in logs, errors and alerts."},
        {"secret set",
         "Creates or replaces a secret. Its value comes from standard input.",
         "db-password < password.txt",
         {name},
         {},
         setSecret},
        {"secret list", "Lists the secrets, without their values.", "", {}, {}, listSecrets},
        {"secret show",
         "Shows when a secret was last set, and never its value.",
         "db-password",
         {name},
         {},
         showSecret},
        {"secret delete", "Deletes a secret.", "db-password", {name}, {}, deleteSecret},
    };
}

} // namespace penstock::cli
