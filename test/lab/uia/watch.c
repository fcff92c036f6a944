#include "watch.h"
#include <stdio.h>

struct Counts counts;
DWORD transactionTimeout = 20000;

__declspec(dllexport) int ReadCounts(struct Counts *copy) {
  *copy = counts;
  return 0;
}

static FILE *openFile(const WCHAR *name, const WCHAR *mode) {
  WCHAR path[MAX_PATH];
  _snwprintf(path, MAX_PATH, L"%ls\\%ls", _wgetenv(L"PANEWRIGHT_TEST_UIA"), name);
  return _wfopen(path, mode);
}

static char switches[100];

static void readSwitches() {
  FILE *file = openFile(L"switches", L"rb");
  switches[fread(switches, 1, sizeof switches - 1, file)] = 0;
  fclose(file);
}

BOOL isSwitchedOn(const char *name) { return strstr(switches, name) != nullptr; }

HRESULT reach(int visits) {
  for (readSwitches(); isSwitchedOn("hang"); readSwitches()) Sleep(100);
  counts.visits += visits;
  DWORD ms = isSwitchedOn("stall") ? INFINITE : isSwitchedOn("slow") ? (DWORD)visits : 0;
  if (ms) Sleep(min(ms, transactionTimeout));
  return ms > transactionTimeout ? (HRESULT)UIA_E_TIMEOUT : S_OK;
}

void record(const WCHAR *what, Node *node, const WCHAR *text) {
  WCHAR line[500] = L"";
  char bytes[2000];
  _snwprintf(line, ARRAYSIZE(line) - 1, text ? L"%ls %ls = %ls" : L"%ls %ls", what, node->name, text);
  WideCharToMultiByte(CP_UTF8, 0, line, -1, bytes, sizeof bytes, nullptr, nullptr);
  FILE *file = openFile(L"log", L"ab");
  fprintf(file, "%s\n", bytes);
  fclose(file);
}

static HRESULT WINAPI spyInterface(IMallocSpy *spy, REFIID, void **out) { return *out = spy, S_OK; }
static ULONG WINAPI uncounted(IMallocSpy *) { return 1; }
static SIZE_T WINAPI preAlloc(IMallocSpy *, SIZE_T size) { return size; }
static void *WINAPI postAlloc(IMallocSpy *, void *block) { return InterlockedIncrement(&counts.allocations), block; }
static void *WINAPI preFree(IMallocSpy *, void *block, BOOL isSpied) {
  if (isSpied) InterlockedDecrement(&counts.allocations);
  return block;
}
static void WINAPI postFree(IMallocSpy *, BOOL) {}
static SIZE_T WINAPI preRealloc(IMallocSpy *, void *block, SIZE_T size, void **out, BOOL) { return *out = block, size; }
static void *WINAPI sameBlock(IMallocSpy *, void *block, BOOL) { return block; }
static SIZE_T WINAPI sameSize(IMallocSpy *, SIZE_T size, BOOL) { return size; }

static IMallocSpy spy = {&(const IMallocSpyVtbl){spyInterface, uncounted, uncounted, preAlloc, postAlloc, preFree,
                                                 postFree, preRealloc, sameBlock, sameBlock, sameSize}};

BOOL startWatching() {
  if (!_wgetenv(L"PANEWRIGHT_TEST_UIA")) return FALSE;
  // Otherwise freed BSTRs are kept for reuse, and look like leaks.
  GetProcAddress(GetModuleHandleW(L"oleaut32"), "SetOaNoCache")();
  CoRegisterMallocSpy(&spy);
  return TRUE;
}
