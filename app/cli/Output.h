#pragma once

#include "engine/core/Time.h"

#include <QStringList>

#include <optional>
#include <string_view>
#include <vector>

/// Results go to standard output, and everything else to standard error.
namespace penstock::cli {

/// Thrown by whatever prints once nobody reads the results any more, as after `| head`.
struct ReaderGone {};

/// Control characters written out as escapes, so that users' text cannot drive the terminal or break a line.
QString harmless(const QString& text);

/// Prints the bytes as they are.
void printBytes(std::string_view bytes);
/// Prints lines, made harmless.
void print(const QString& lines);
/// Sends what has been printed on its way.
void flushOutput();
/// As `print`, to standard error.
void tell(const QString& lines);

/// "2026-03-04 15:00:12" in the machine's zone, or nothing.
QString localText(std::optional<Time> time);

using Fields = std::vector<std::pair<QString, QString>>;

/// Prints labels and values in two columns, without those whose value is empty.
void printFields(const Fields& fields);

/// Prints rows in aligned columns. The first rows set the widths, and the rest are printed as they come.
class Table {
public:
    explicit Table(const QStringList& headings, std::vector<bool> alignRight = {});

    void add(QStringList cells);
    void finish();

private:
    void printRow(const QStringList& cells) const;

    std::vector<bool> m_alignRight;
    std::vector<int> m_widths;
    std::vector<QStringList> m_heldRows;
    qsizetype m_heldLetters = 0;
    bool m_streaming = false;
};

/// One line at the foot of a terminal's standard error, which is redrawn and in the end wiped. Elsewhere, nothing.
class StatusLine {
public:
    explicit StatusLine(const QString& text = {}) { show(text); }
    ~StatusLine() { show({}); }
    Q_DISABLE_COPY_MOVE(StatusLine)

    void show(const QString& text);

private:
    QString m_shown;
};

} // namespace penstock::cli
