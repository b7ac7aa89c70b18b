# Every .cpp and .h under the given folders, so that a new file needs no line here.
function(penstock_sources variable)
    set(patterns ${ARGN})
    list(TRANSFORM patterns APPEND "/*.cpp" OUTPUT_VARIABLE sources)
    list(TRANSFORM patterns APPEND "/*.h" OUTPUT_VARIABLE headers)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${sources} ${headers})
    if(PENSTOCK_UNITY)
        penstock_join_folders(found)
    endif()
    set(${variable} ${found} PARENT_SCOPE)
endfunction()

# Compiles each folder as one unit, which shares the work on headers. CMake's own unity files hold absolute paths,
# so ccache could not serve another clone.
function(penstock_join_folders variable)
    set(sources ${${variable}})
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    set_source_files_properties(${sources} PROPERTIES HEADER_FILE_ONLY ON)
    set(units "")
    foreach(source IN LISTS sources)
        file(RELATIVE_PATH relative "${PROJECT_SOURCE_DIR}" "${source}")
        get_filename_component(folder "${relative}" DIRECTORY)
        string(MAKE_C_IDENTIFIER "${folder}" unit)
        list(APPEND units ${unit})
        string(APPEND includes_${unit} "#include \"${relative}\"\n")
    endforeach()
    list(REMOVE_DUPLICATES units)
    foreach(unit IN LISTS units)
        set(file "${PROJECT_BINARY_DIR}/units/${unit}.cxx")
        file(CONFIGURE OUTPUT "${file}" CONTENT "${includes_${unit}}")
        # GCC takes an included source for a header, where a type in an unnamed namespace would be a mistake.
        set_source_files_properties("${file}" PROPERTIES SKIP_AUTOGEN ON COMPILE_OPTIONS -Wno-subobject-linkage)
        list(APPEND ${variable} "${file}")
    endforeach()
    set(${variable} ${${variable}} PARENT_SCOPE)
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
