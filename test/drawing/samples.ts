import { Page } from './page.js';

export const FOLDERS = ['Folders', 'Drafts', 'Archive', 'Notes', 'Trash', 'Shared'];
export const SUBJECTS = ['Budget review', 'Team lunch', 'Server move', 'Budget draft', 'Travel plans', 'Open roles'];
export const BODY = [
  'The budget for the coming year has been',
  'approved by the board and takes effect on',
  'the first of March when the new offices open',
  'and every team has moved to the second floor',
  'where the meeting rooms are ready for use',
  'and the old desks have been taken away',
];

/** The panes share their baselines, and only ten grey levels or a thin rule tell them apart. */
export function threePanes(): Page {
  return new Page(900, 400)
    .fill(0, 0, 900, 40, '#246')
    .text(12, 26, 'Mailbox', '#fff')
    .fill(0, 40, 160, 360, '#f5f5f5')
    .fill(400, 40, 1, 360, '#ddd')
    .column(12, 70, FOLDERS)
    .column(176, 70, SUBJECTS)
    .column(416, 70, BODY);
}

export const ORDERS = [
  ['Order', 'Customer', 'Amount', 'Action'],
  ['4711', 'Harbour Foods', '1,100.50', 'Edit'],
  ['4712', '', '100', 'Edit'],
  ['4713', 'North Paper', '', 'Edit'],
  ['4714', 'Green Farms', '75.20', 'Edit'],
];

export function orderTable(rules: 'grid' | 'columns' | 'none'): Page {
  const page = new Page(700, 260).text(20, 24, 'Open orders of the week');
  const columns = [20, 140, 360, 540];
  if (rules !== 'none') for (const x of [...columns, 680]) page.fill(x - 8, 50, 1, 30 * ORDERS.length, '#ccc');
  if (rules === 'grid') for (let row = 0; row <= ORDERS.length; row++) page.fill(12, 50 + 30 * row, 660, 1, '#ccc');
  columns.forEach((x, column) =>
    page.column(
      x,
      70,
      ORDERS.map((row) => row[column]),
      30,
    ),
  );
  return page;
}

export function form(): Page {
  return new Page(600, 260)
    .text(20, 40, 'Name')
    .field(120, 20, 240, 30)
    .text(20, 90, 'City')
    .field(120, 70, 240, 30, 6)
    .text(130, 90, 'Bergen')
    .icon(380, 77)
    .text(20, 150, 'Press Save when you are done')
    .fill(120, 180, 90, 34, '#cde', 4)
    .text(145, 203, 'Save');
}

export function notice(...texts: string[]): Page {
  return new Page(520, 160).column(20, 40, texts, 28);
}
