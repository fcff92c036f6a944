// What the window's program would answer and do.
#pragma once
#include "tree.h"

/** As Windows does, this gives a property's default where the element lacks its pattern. */
HRESULT readProperty(Node *node, PROPERTYID property, VARIANT *out);
BOOL revealsValue(PROPERTYID property);
BSTR readValue(Node *node);

HRESULT press(Node *node);
HRESULT choose(Node *node);
HRESULT dropDown(Node *node, BOOL show);
HRESULT scrollTo(Node *node);
HRESULT setValue(Node *node, const WCHAR *text);
