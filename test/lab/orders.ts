import { faker } from '@faker-js/faker/locale/en';

const COLUMNS: Record<string, () => string> = {
  Order: () => `${faker.helpers.arrayElement(['PO', 'REQ', 'INV'])}-${faker.number.int({ min: 100, max: 99_999 })}`,
  Customer: () => `${faker.person.firstName()} ${faker.person.lastName()}`,
  Qty: () => String(faker.number.int({ min: 1, max: 120 })),
  Product: () => faker.commerce.product(),
  Amount: () => String(faker.number.float({ min: -2000, max: 90_000, fractionDigits: 2 })),
  Due: () => faker.date.between({ from: '2024-01-01', to: '2027-12-31' }).toISOString().slice(0, 10),
  Status: () => faker.helpers.arrayElement(['Open', 'Billed', 'On hold', 'Void', '']),
  City: () => faker.location.city(),
  Account: () => faker.finance.accountNumber(8),
  Carrier: () => faker.company.name(),
  Weight: () => String(faker.number.float({ min: 0.1, max: 900, fractionDigits: 1 })),
};

/** A header and seeded orders, `count` rows in all. Some cells are empty, and three rows in every forty are the same. */
export function orders(count: number, seed: number, columns: number = Object.keys(COLUMNS).length): string[][] {
  faker.seed(seed);
  const chosen = Object.entries(COLUMNS).slice(0, columns);
  const rows = [chosen.map(([name]) => name)];
  while (rows.length < count)
    rows.push(rows.length % 40 > 37 ? [...rows[rows.length - 1]] : chosen.map(([, draw]) => draw()));
  return rows;
}
