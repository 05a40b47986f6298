/* Runs "python -m studio" in this process, so that the taskbar and AppLocker see Lesson Studio and not Python. */
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

#define LONGEST 32768

static wchar_t package[LONGEST];

static const wchar_t *inside(const wchar_t *name) {
    static wchar_t path[LONGEST + MAX_PATH];
    return wcscat(wcscpy(path, package), name);
}

int wmain(int count, wchar_t **given) {
    GetModuleFileNameW(NULL, package, LONGEST);
    *wcsrchr(package, L'\\') = 0;
    SetEnvironmentVariableW(L"LESSON_STUDIO_PACKAGE", package);
    /* This becomes sys.executable, which runs the model process. */
    SetEnvironmentVariableW(L"__PYVENV_LAUNCHER__", inside(L"\\runtime\\python.exe"));
    AddDllDirectory(inside(L"\\runtime"));
    HMODULE python = LoadLibraryExW(inside(L"\\runtime\\" PYTHON_DLL), NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    if (!python) {
        const wchar_t *advice = L"The runtime folder is missing or blocked: extract the whole zip, or install again.";
#ifdef WINDOWED
        MessageBoxW(NULL, advice, L"Lesson Studio", MB_ICONERROR);
#else
        fwprintf(stderr, L"%ls\n", advice);
#endif
        return 2;
    }
    wchar_t **arguments = calloc(count + 3, sizeof *arguments);
    arguments[0] = given[0];
    arguments[1] = L"-m";
    arguments[2] = L"studio";
    for (int at = 1; at < count; at++) arguments[at + 2] = given[at];
    return ((int (*)(int, wchar_t **))GetProcAddress(python, "Py_Main"))(count + 2, arguments);
}
