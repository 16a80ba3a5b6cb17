// A table as CSV (RFC 4180) or as JSON.

import { printable } from './printable';

export type Field = string | number | boolean | null | undefined;
/** The first row's keys name the columns. */
export type Table = Record<string, Field>[];

function csvField(field: Field): string {
  if (typeof field !== 'string') return `${field ?? ''}`;
  // A spreadsheet obeys a cell that starts so, and in some locales it splits at semicolons.
  const safe = printable(field).replace(/(^|[;\t])([\s"]*)([=+\-@＝＋－＠])/g, "$1$2'$3");
  return /[",]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

export function toCsv(table: Table): string {
  const columns = Object.keys(table[0] ?? {});
  const rows = [columns, ...table.map((row) => columns.map((column) => row[column]))];
  return rows.map((row) => `${row.map(csvField).join(',')}\r\n`).join('');
}

export function toJson(table: Table): string {
  return `${JSON.stringify(table, (_, value: unknown) => value ?? null, 2)}\n`;
}
