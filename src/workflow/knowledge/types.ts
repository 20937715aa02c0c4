export const ROW_TYPES = ["dev-log", "adr", "research", "prd"] as const;
/** What a search can find: the rows, and the entries of the anti-patterns file and of the memory. */
export const DOCUMENT_TYPES = [...ROW_TYPES, "anti-pattern", "memory"] as const;

export type RowType = (typeof ROW_TYPES)[number];
export type DocumentType = (typeof DOCUMENT_TYPES)[number];

/** A document without its body, as `list`, `search` and `neighbors` print it. */
export interface Summary {
  id: string;
  type: DocumentType;
  title: string;
  tags: string[];
  tickets: string[];
  status?: string;
  superseded: boolean;
  /** The day that the document gives for itself, or else the day that it was added. */
  date?: string;
  source?: string;
  conflict_of?: string;
  created_at?: string;
  updated_at?: string;
}
