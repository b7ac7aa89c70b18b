# Every .cpp and .h under the given folders, so that a new file needs no line here.
function(penstock_sources variable)
    set(patterns ${ARGN})
    list(TRANSFORM patterns APPEND "/*.cpp" OUTPUT_VARIABLE sources)
    list(TRANSFORM patterns APPEND "/*.h" OUTPUT_VARIABLE headers)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${sources} ${headers})
    set(${variable} ${found} PARENT_SCOPE)
endfunction()

# Compiles the files under resources/FOLDER into the target, as :/FOLDER/...
function(penstock_resources target folder)
    set(base "${PROJECT_SOURCE_DIR}/resources")
    file(GLOB_RECURSE files CONFIGURE_DEPENDS "${base}/${folder}/*")
    if(files)
        qt_add_resources(${target} ${folder} PREFIX / BASE "${base}" FILES ${files})
    endif()
endfunction()

set(PENSTOCK_COMMON_HEADERS
    <algorithm> <chrono> <condition_variable> <functional> <map> <memory> <mutex> <optional> <set> <stop_token>
    <thread> <variant> <vector> <fmt/format.h> <QDateTime> <QDir> <QFile> <QJsonArray> <QJsonDocument> <QJsonObject>
    <QObject> <QRegularExpression> <QStringList>)
set(PENSTOCK_WIDGET_HEADERS
    <QApplication> <QBoxLayout> <QComboBox> <QDialog> <QFormLayout> <QFuture> <QHeaderView> <QLabel> <QLineEdit>
    <QPainter> <QPushButton> <QStyledItemDelegate> <QTableView> <QTimer> <QTreeView>)
