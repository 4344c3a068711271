const anyOf = (...names: string[]) => new RegExp(`^(?:${names.join("|")})$`, "iu");

/** These may well say "must not", and still ask for nothing to be built. */
const NEVER_WORK = anyOf(
  "(?:what is )?(?:out[ -]of|not in)[ -]scope|non[ -]?goals?|exclusions|future work",
  "(?:user )?personas?|glossary|terminology|(?:table of )?contents|references|(?:revision|version|document) history",
  "glossar|inhaltsverzeichnis|nicht-ziele|glossaire|sommaire|hors périmètre|glosario|fuera del? alcance",
  "glossário|fora d[eo] escopo|глоссарий|содержание|目录|目錄|目次|术语表?|用語集?|用户画像|ペルソナ|非目标|范围外|対象外|용어|목차",
);

/** These describe, unless their text says otherwise. */
const SELDOM_WORK = anyOf(
  "(?:project |business )?(?:background|context|overview)|introduction|motivation|(?:executive )?summary|abstract",
  "purpose|problem(?: statement)?|(?:target )?audience|stakeholders|assumptions|definitions",
  "hintergrund|einleitung|überblick|contexte|aperçu|contexto|antecedentes|introducción|introdução",
  "введение|обзор|背景|概述|简介|簡介|引言|概要|はじめに|배경|개요",
);

const OBLIGATION =
  /(?<!\p{L})(?:must|shall|should|muss|müssen|soll|doit|doivent|deben?|devem?|долж\p{L}+)(?!\p{L})|必须|必須|应当|なければ|해야/iu;

/** "2.1 Background and motivation:" names two things. */
function namesIn(title: string): string[] {
  const bare = title.replace(/^(?:[IVX]+\.|[一二三四五六七八九十]+、)?\P{L}*|\P{L}+$/gu, "");
  return bare.split(/\s*(?:[,&/]|\sand\s)\s*/i);
}

/** Whether a section only informs. It errs towards work: a needless part costs less than one that is never built. */
export function asksForNothing(title: string, text: string, underContext: boolean): boolean {
  const names = namesIn(title);
  if (names.every((name) => NEVER_WORK.test(name))) return true;
  const describes = underContext || names.every((name) => NEVER_WORK.test(name) || SELDOM_WORK.test(name));
  return describes && !OBLIGATION.test(text);
}
