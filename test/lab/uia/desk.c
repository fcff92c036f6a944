// The Order desk window. With the argument `prompt`, it is instead another program's dialog that the desk owns.
#include "desk.h"

static HFONT font;
static int dpi;

static int scaled(int length) { return MulDiv(length, dpi, 96); }

static HWND add(HWND parent, int id, const WCHAR *kind, const WCHAR *text, DWORD style, int x, int y, int width,
                int height) {
  HWND control = CreateWindowW(kind, text, WS_CHILD | WS_VISIBLE | style, scaled(x), scaled(y), scaled(width),
                               scaled(height), parent, (HMENU)(INT_PTR)id, nullptr, nullptr);
  SendMessageW(control, WM_SETFONT, (WPARAM)font, TRUE);
  return control;
}

static void addControl(HWND desk, int at) {
  auto spec = DESK[at];
  BOOL hasItems = wcschr(spec.text, L'|') != nullptr;
  HWND control = add(desk, FIRST_ID + at, spec.kind, hasItems ? L"" : spec.text, spec.style, spec.x, spec.y, spec.width,
                     spec.height);
  if (!hasItems) return;
  WCHAR *items = _wcsdup(spec.text), *item = items;
  for (int index = 0; item; index++) {
    WCHAR *bar = wcschr(item, L'|');
    if (bar) *bar++ = 0;
    int width = spec.width / GRID_COLUMNS, height = spec.height / GRID_ROWS;
    if (!wcscmp(spec.kind, L"DeskGrid"))
      add(control, 1 + index, L"Edit", item, WS_BORDER, index % GRID_COLUMNS * width, index / GRID_COLUMNS * height,
          width, height);
    else
      SendMessageW(control, wcscmp(spec.kind, L"ListBox") ? CB_ADDSTRING : LB_ADDSTRING, 0, (LPARAM)item);
    item = bar;
  }
  free(items);
}

static LRESULT CALLBACK handle(HWND window, UINT message, WPARAM wParam, LPARAM lParam) {
  if (message == WM_PAINT && GetDlgCtrlID(window) == idOf(L"canvas")) {
    PAINTSTRUCT paint;
    RECT box;
    HDC target = BeginPaint(window, &paint);
    GetClientRect(window, &box);
    FillRect(target, &box, GetStockObject(WHITE_BRUSH));
    SelectObject(target, font);
    DrawTextW(target, L"Canvas total 4711", -1, &box, DT_CENTER | DT_VCENTER | DT_SINGLELINE);
    EndPaint(window, &paint);
    return 0;
  }
  if (message == WM_COMMAND && wParam == (WPARAM)idOf(L"save"))
    SetDlgItemTextW(window, idOf(L"outcome"), L"Order saved");
  if (message == WM_COMMAND && wParam == (WPARAM)idOf(L"delete") &&
      MessageBoxW(window, L"Delete this order?", L"Confirm", MB_YESNO) == IDYES)
    SetDlgItemTextW(window, idOf(L"outcome"), L"Order deleted");
  if (message == WM_CLOSE) PostQuitMessage(0);
  return DefWindowProcW(window, message, wParam, lParam);
}

int WINAPI wWinMain(HINSTANCE instance, HINSTANCE, WCHAR *arguments, int) {
  SetProcessDPIAware();
  if (!wcscmp(arguments, L"prompt"))
    return MessageBoxW(FindWindowW(L"OrderDesk", nullptr), L"Enter your PIN", L"Sign in", MB_OK);

  dpi = GetDeviceCaps(GetDC(nullptr), LOGPIXELSY);
  font = CreateFontW(-scaled(18), 0, 0, 0, FW_NORMAL, 0, 0, 0, 0, 0, 0, 0, 0, L"Arial");
  const WCHAR *classes[] = {L"OrderDesk", L"DeskGrid", L"DeskCanvas", L"Chrome_RenderWidgetHostHWND"};
  for (size_t at = 0; at < ARRAYSIZE(classes); at++)
    RegisterClassW(&(WNDCLASSW){.lpfnWndProc = handle,
                                .hInstance = instance,
                                .hCursor = LoadCursor(nullptr, IDC_ARROW),
                                .hbrBackground = (HBRUSH)(COLOR_BTNFACE + 1),
                                .lpszClassName = classes[at]});
  HWND desk = CreateWindowW(L"OrderDesk", L"Order desk", WS_OVERLAPPEDWINDOW | WS_CLIPCHILDREN, 60, 60, scaled(790),
                            scaled(480), nullptr, nullptr, instance, nullptr);
  for (size_t at = 0; at < ARRAYSIZE(DESK); at++) addControl(desk, at);
  SendDlgItemMessageW(desk, idOf(L"shipping"), CB_SETCURSEL, 0, 0);
  ShowWindow(GetDlgItem(desk, idOf(L"page")), SW_HIDE);
  ShowWindow(desk, SW_SHOW);
  for (MSG message; GetMessageW(&message, nullptr, 0, 0);) {
    TranslateMessage(&message);
    DispatchMessageW(&message);
  }
  return 0;
}
