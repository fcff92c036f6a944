/** Made-up chats and mail, from a seed. The stand-ins show them, and tests take them as the truth. */
import { base, en, Faker } from '@faker-js/faker';

export interface Message {
  /** `me` for the owner's. */
  readonly sender: string;
  /** In ms, on a whole minute. */
  readonly at: number;
  readonly text: string;
  readonly edited?: boolean;
  readonly reactions?: number;
  readonly quote?: Pick<Message, 'sender' | 'at' | 'text'>;
}

export interface Chat {
  readonly name: string;
  unread: boolean;
  readonly messages: Message[];
}

export interface Mail {
  readonly from: string;
  readonly subject: string;
  readonly body: string;
  readonly at: number;
  unread: boolean;
}

const MINUTE = 60_000;
const SHORT = ['ok', 'ok', 'no', 'Yes', 'Thanks!', '+1', 'Done', '42'];

export function daysAgo(days: number, hour = 0): number {
  const now = new Date();
  return new Date(now.getFullYear(), now.getMonth(), now.getDate() - days, hour).getTime();
}

function sentence(faker: Faker): string {
  return faker.helpers.arrayElement([
    () => faker.hacker.phrase(),
    () => `Can we ${faker.company.buzzPhrase()} by ${faker.date.weekday()}?`,
    () => `The ${faker.commerce.productName()} order came to $${faker.finance.amount()}.`,
    () => `${faker.person.firstName()} is in ${faker.location.city()} until the end of ${faker.date.month()}.`,
    () => `Ticket ${faker.number.int({ min: 1000, max: 99_999 })} is about the ${faker.hacker.noun()}.`,
  ])();
}

/** `perDay` messages on each of the days before today. */
function messages(faker: Faker, people: readonly string[], days: number, perDay: number): Message[] {
  const all: Message[] = [];
  const chance = (probability: number): boolean => faker.datatype.boolean({ probability });
  for (let day = days; day > 0; day--) {
    let at = daysAgo(day, 8);
    for (let index = 0; index < perDay; index++) {
      const last = index > 0 ? all.at(-1) : undefined;
      const follows = last && chance(0.35);
      at += MINUTE * faker.number.int(follows ? 1 : { min: 6, max: 15 });
      const sentences = faker.helpers.multiple(() => sentence(faker), { count: { min: 1, max: chance(0.2) ? 4 : 1 } });
      const fresh = chance(0.15) ? faker.helpers.arrayElement(SHORT) : sentences.join(chance(0.2) ? '\n' : ' ');
      const quoted = last && chance(0.05) ? faker.helpers.arrayElement(all.slice(-10)) : undefined;
      all.push({
        sender: follows ? last.sender : faker.helpers.arrayElement([...people, 'me']),
        at,
        text: follows && chance(0.2) ? last.text : fresh,
        ...(chance(0.04) && { edited: true }),
        ...(chance(0.05) && { reactions: faker.number.int({ min: 1, max: 12 }) }),
        ...(quoted && { quote: { sender: people[0], at: quoted.at, text: quoted.text.split('\n')[0].slice(0, 40) } }),
      });
    }
  }
  return all;
}

const nameOf = (faker: Faker): string => `${faker.person.firstName()} ${faker.person.lastName()}`;

/** A group's long history, and more short chats than the list shows at once. */
export function chatsFor(seed: number, { days = 9, perDay = 50 } = {}): Chat[] {
  const faker = new Faker({ locale: [en, base], seed });
  const people = faker.helpers.uniqueArray(() => nameOf(faker), 26);
  return [
    { name: 'Release planning', unread: false, messages: messages(faker, people.slice(0, 4), days, perDay) },
    ...people.map((name, index) => ({ name, unread: index % 12 === 1, messages: messages(faker, [name], 2, 3) })),
  ];
}

/** Newest first. */
export function mailFor(seed: number, count = 40): Mail[] {
  const faker = new Faker({ locale: [en, base], seed });
  const subjects = faker.helpers.uniqueArray(() => faker.commerce.productName(), count);
  let at = daysAgo(0);
  return subjects.map((subject) => ({
    from: nameOf(faker),
    subject,
    body: `${sentence(faker)} ${sentence(faker)}`,
    at: (at -= MINUTE * faker.number.int({ min: 20, max: 900 })),
    unread: faker.datatype.boolean({ probability: 0.3 }),
  }));
}
