// What view.py and listing.py write, and the file of corrections that records.py describes.

type Value = string | boolean | string[] | null;
type Values = Record<string, Value | undefined>;
type EntryList = "affiliations" | "degrees" | "publications" | "awards" | "activities";
type Of = "person" | EntryList | "warnings";
type Child = Node | string | false | null | undefined | 0 | Child[];

/** Its start and end in code points, and its words if the page's text is not there. */
type Place = [number, number, string?];

interface Part {
  page: number;
  was: Values;
  places: Place[];
}

interface Fact {
  of: Of;
  values: Values;
  parts: Part[];
  derived?: Record<string, string>;
  confidence?: number;
  doubtful?: boolean;
  corrected?: "confirmed" | "edited" | "added";
  main?: boolean;
  doctorate?: boolean;
  owner?: string;
  links?: [string, string][];
  unfit?: Correction;
}

interface PageText {
  text: string | null;
  language: string | null;
}

interface View {
  pages: PageText[];
  facts: Fact[];
  coauthors: string[][];
}

interface Quote {
  words: string;
  at?: number;
  before?: string;
  after?: string;
}

interface Correction {
  action: "confirm" | "edit" | "add" | "reject" | "same" | "different";
  of: Of | "coauthors" | "pages";
  was?: Values;
  values?: Values;
  quotes?: Quote[];
  shares_words?: boolean;
  names?: string[];
  pair?: string;
  unfit?: string;
}

interface Review {
  file: string;
  owner?: string;
  url?: string;
  key?: string;
  sha256: string;
  marks?: string;
  corrections?: Correction[];
}

interface Page {
  id: string;
  link: string | null;
  blank: Review;
  /** The corrections that the record was built with. */
  applied: Review | null;
}

interface Listing {
  names: string[];
  headline: string;
  isHeadlineDoubtful: boolean;
  employers: string[];
  places: string[];
  terms: string[];
  pages: Page[];
  /** The weight and the number of each doubtful fact. */
  doubts: [number, number][];
}

interface Person extends Listing {
  name: string;
  address: string;
  data: Element;
}

/** A correction, and the number of the person's page that has it. */
type Made = [number, Correction];

/** A fact as it stands after the corrections. */
interface Item extends Fact {
  number: number;
  status?: "confirmed" | "edited" | "added" | "rejected" | "dismissed";
  made: Made[];
  /** Whether the record lacks it, and only a correction has it. */
  isNew?: boolean;
}

interface Checked {
  items: Item[];
  /** Verdicts, and the corrections that are about no fact shown. */
  others: Made[];
}

interface Doubt {
  person: Person;
  weight: number;
  number: number;
}

/** A page, and what becomes of its corrections. */
type Edit = [Page, (corrections: Correction[]) => Correction[]];
