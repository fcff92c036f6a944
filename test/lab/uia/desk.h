// The controls of the Order desk window, at 96 DPI. Each one's control id is FIRST_ID plus its place here.
#pragma once
#include <windows.h>

constexpr int FIRST_ID = 100;
constexpr int GRID_ROWS = 3;
constexpr int GRID_COLUMNS = 2;

static const struct {
  const WCHAR *automationId, *kind, *text;
  DWORD style;
  int x, y, width, height;
} DESK[] = {
    {L"", L"Static", L"Customer", 0, 20, 23, 100, 24},
    {L"customer", L"Edit", L"Northwind", WS_BORDER | ES_AUTOHSCROLL, 130, 20, 240, 28},
    {L"", L"Static", L"Password", 0, 20, 63, 100, 24},
    {L"password", L"Edit", L"hunter2", WS_BORDER | ES_PASSWORD, 130, 60, 240, 28},
    {L"", L"Static", L"Shipping", 0, 20, 103, 100, 24},
    {L"shipping", L"ComboBox", L"Standard|Express|Courier", CBS_DROPDOWNLIST, 130, 100, 240, 140},
    {L"gift", L"Button", L"Gift wrap", BS_AUTOCHECKBOX, 130, 142, 240, 26},
    {L"", L"Static", L"Notes", 0, 20, 183, 100, 24},
    {L"notes", L"Edit", L"Ring twice\r\nLeave at the gate", WS_BORDER | ES_MULTILINE, 130, 180, 240, 70},
    {L"", L"Static", L"Lines", 0, 410, 23, 70, 24},
    {L"lines", L"DeskGrid", L"Bolts|12|Washers|40|Hinges|6", 0, 490, 20, 260, 90},
    {L"", L"Static", L"Depots", 0, 410, 133, 70, 24},
    {L"depots", L"ListBox", L"Leeds|Bristol|Glasgow|Swansea", WS_BORDER | WS_VSCROLL | LBS_NOTIFY, 490, 130, 260, 72},
    {L"save", L"Button", L"Save order", 0, 130, 270, 130, 36},
    {L"delete", L"Button", L"Delete", 0, 280, 270, 90, 36},
    {L"outcome", L"Static", L"Not saved yet", 0, 410, 277, 240, 24},
    {L"canvas", L"DeskCanvas", L"", 0, 20, 330, 350, 90},
    // Hidden. The test server shows it as the host of a browser's tabs when it is told to.
    {L"page", L"Chrome_RenderWidgetHostHWND", L"", 0, 410, 330, 340, 90},
};

static inline int idOf(const WCHAR *automationId) {
  int at = 0;
  while (wcscmp(DESK[at].automationId, automationId)) at++;
  return FIRST_ID + at;
}
