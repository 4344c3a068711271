const anyOf = (...names: string[]) => new RegExp(`^(?:${names.join("|")})$`, "iu");

/** These may well say "must not", and still ask for nothing to be built. */
const NEVER_WORK = anyOf(
  "(?:what is )?(?:out[ -]of|not in)[ -]scope|non[ -]?goals?|future work",
  "(?:user )?personas?|glossary|terminology",
  "glossar|nicht-ziele|glossaire|hors périmètre|glosario|fuera del? alcance",
  "glossário|fora d[eo] escopo|глоссарий|术语表?|用語集?|用户画像|ペルソナ|非目标|范围外|対象外|용어",
);

/** These name features too. As a document's own apparatus, they are lists of links, dates and numbers. */
const APPARATUS = anyOf(
  "(?:table of )?contents|references|(?:revision|version|document) history",
  "inhaltsverzeichnis|sommaire|содержание|目录|目錄|目次|목차",
);

/** These describe, unless their text says otherwise. */
const SELDOM_WORK = anyOf(
  "(?:project |business )?(?:background|context|overview)|introduction|motivation|(?:executive )?summary|abstract",
  "purpose|problem(?: statement)?|(?:target )?audience|stakeholders|assumptions|definitions|exclusions",
  "hintergrund|einleitung|überblick|contexte|aperçu|contexto|antecedentes|introducción|introdução",
  "введение|обзор|背景|概述|简介|簡介|引言|概要|はじめに|배경|개요",
);

const OBLIGATION =
  /(?<!\p{L})(?:must|shall|should|muss|müssen|soll|doit|doivent|deben?|devem?|долж\p{L}+)(?!\p{L})|必须|必須|应当|なければ|해야/iu;

const ORDER = /^[ \t]*(?:[-*+] |\d+[.)] )?(?:Add|Allow|Build|Create|Implement|Let|Make|Show|Support|Write) /m;

/** "2.1 Background and motivation:" names two things. */
function namesIn(title: string): string[] {
  const bare = title.replace(/^(?:[IVX]+\.|[一二三四五六七八九十]+、)?\P{L}*|\P{L}+$/gu, "");
  return bare.split(/\s*(?:[,&/]|\sand\s)\s*/i);
}

function isListing(text: string): boolean {
  const lines = text
    .split("\n")
    .slice(1)
    .filter((line) => /\p{L}/u.test(line));
  return lines.filter((line) => /\d|\]\(|:\/\/|^\s*\|/.test(line)).length * 2 > lines.length || lines.length === 0;
}

interface Place {
  /** It is a subsection of one that asks for nothing. */
  underContext: boolean;
  /** No work comes before it, so "Build a till." only sums up what follows. */
  opens: boolean;
}

/** Whether a section only informs. It errs towards work: a needless part costs less than one that is never built. */
export function asksForNothing(title: string, text: string, { underContext, opens }: Place): boolean {
  const names = namesIn(title);
  if (names.every((name) => NEVER_WORK.test(name))) return true;
  if (OBLIGATION.test(text) || ((underContext || !opens) && ORDER.test(text))) return false;
  const describes = (name: string) =>
    NEVER_WORK.test(name) || SELDOM_WORK.test(name) || (APPARATUS.test(name) && isListing(text));
  return underContext || names.every(describes);
}
