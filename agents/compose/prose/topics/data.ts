import { ITEM_NOUN } from "../../../read/prose-facts/counts.js";
import { anyOf, ITEMS, PEOPLE, type Topic } from "../topic.js";

const CONSTRUCTION = { data: 1.5, abstract: 1.5, introduction: 1, other: 1, method: 0, conclusion: 0.3 };
const NUMBER = String.raw`(?:\d[\d,]*|one|two|three|four|five|six|seven|eight|nine|ten)`;
/** People who are named by their trade: "six cookery teachers wrote", "labelled by three radiologists". */
const TRADE = String.raw`${NUMBER} (?:[a-z-]+ ){0,2}[a-z]+(?:ers|ors|ists|ians)`;
const TRADE_AT_WORK = String.raw`\b${TRADE} (?:wrote|label+ed|annotated|rated)|\b(?:written|label+ed|annotated|rated) by ${TRADE}\b`;
const MONTH = String.raw`(?:\p{Lu}\p{Ll}+ |early |late )`;

export const DATA_TOPICS: Topic[] = [
  {
    field: "data.source",
    open: true,
    question: "Where does the data of NAME come from?",
    needs: [
      anyOf(String.raw`(?:collect|gather|draw|drew|tak|took|sourc|scrap|crawl|extract|deriv|obtain|sampl|select|min|compil|construct|buil|com|cam|originat|adapt|curat|wr[io]t)\w* (?:[^.;]{0,70} )?from\b
        (?:questions|sentences|passages|captions|articles|texts?|prompts|examples|problems) from\b|based on (?:an? |the )?(?:\w+ ){0,3}(?:passage|corpus|data|text|graph)|by using [^.]{0,30}articles|(?:built|builds?|based) (?:up)?on (?:existing|two|three|\w+ and)|(?:authored|written) for\b|(?:use|using) (?:[\w-]+ ){1,6}(?:data ?sets|corpora|sources): `),
      ITEMS,
    ],
    favours: anyOf(
      String.raw`from (?:the )?(?=[A-Z]\w+[A-Z]|\w+ \w* ?(?:data ?set|corpus))|sources?\b|corpus|web\b|online|wiki|news|exams?|existing|collect|gather|scrap|drawn|NAME|articles|books|forums?`,
    ),
    headings: anyOf("source|collect|construct|creat|generat"),
    avoids: anyOf("was (?:shown|asked)|presented to|quantify"),
    allows: ["parent"],
    answeredUnder: /^source data$|^initial data collection|^who are the source/i,
    sections: CONSTRUCTION,
    sentences: 3,
  },
  {
    field: "data.source",
    open: true,
    question: "How were the examples of NAME created?",
    needs: [
      anyOf(String.raw`hand.?(?:written|crafted|built|made)|(?:written|created|crafted|authored|generated|produced|designed|constructed) (?:\w+ )?(?:by|using|with|via|through)\b|manually (?:\w+ )?(?:design|writ|wrote|craft|creat|construct|collect)
        machine.generated|synthetic|simulat|templates?\b|(?:authors|experts|students) (?:\w+ )?(?:wrote|write|generate|craft)|to (?:create|generate|construct|build) (?:NAME|the data)|data.collection|to generate\b`),
      ITEMS,
    ],
    avoids: anyOf("random(?:ly)? sampl|quantify|future work"),
    favours: anyOf(String.raw`hand|manual|authors|generat|NAME|GPT|language model|templates?|simulat|adversarial`),
    headings: anyOf("source|collect|construct|creat|generat|simulat"),
    sections: CONSTRUCTION,
    sentences: 3,
  },
  {
    field: "data.format",
    precedence: 1,
    question: "What does each example in NAME consist of?",
    needs: [
      anyOf(String.raw`(?:each|every|an?) (?:\w+ )?(?:question|example|instance|problem|item|sample|entry|row|task|prompt|template|data ?point)\b[^.]{0,50}\b(?:has|have|consists?|contains?|includes?|comes?|pairs|is (?:\w+ )?(?:paired|composed|accompanied|given|presented|annotated))
        ${NUMBER}[- ](?:\w+[- ]){0,2}(?:options|choices|candidates|distractors|turns|way\b|possible answers|answers|endings)
        (?:is|are) given (?:an?|the)\b|the fields (?:used )?(?:are|is)|(?:using|use|keep) only the [^.]{0,30}fields|split (?:\w+ ){0,3}(?:in half|into (?:an? )?\w+ and)|answers (?:are|is) (?:\w+ ){0,4}(?:word|span|number|string|letter)|(?:released|stored|formatted|provided) (?:as|in) (?:an? )?(?:\w+ )?(?:format|data ?frame|JSON|CSV)`),
    ],
    avoids: anyOf(String.raw`workers?|annotators?|\d%|judge|^Compared`),
    favours: anyOf(
      String.raw`each\b|options|choices|correct|context|answer|${NUMBER} |consists?|fields|multiple.choice`,
    ),
    headings: anyOf("structure|instances?|fields|format|summary"),
    sections: { ...CONSTRUCTION, method: 0.5 },
    sentences: 3,
  },
  {
    field: "data.annotation",
    open: true,
    question: "Who wrote or labelled the examples of NAME?",
    needs: [
      new RegExp(`${PEOPLE.source}|${TRADE_AT_WORK}`, "i"),
      anyOf(
        String.raw`wr[io]te?|written|author(?:ed)?\b|annotat(?:e|ed|ion)|label+(?:ed)?\b|rat(?:e|ed)\b|ask|creat|generat(?:e|ed|ing)\b|translat|collect|recruit|hir(?:e|ed)\b|employ|formulat|crowdsourc|are given|vot`,
      ),
    ],
    avoids: anyOf("outperform|achiev|human performance|baselines?|future work|accuracy|human-written|state.of.the.art"),
    favours: anyOf(
      String.raw`mechanical turk|MTurk|crowd|experts?|students|recruit|hired|native|fluent|professional|${NUMBER} (?:\w+ )?(?:workers|annotators|label+ers|raters)|wrote|written|annotat`,
    ),
    headings: anyOf("annotat|crowd|collect|creat|generat|label|translat"),
    answeredUnder: /^annotations?$|^annotation process$|^who are the annotators/i,
    sections: CONSTRUCTION,
    sentences: 3,
  },
  {
    field: "data.annotation",
    open: true,
    question: "How were the labels or answers of NAME determined?",
    needs: [
      anyOf(String.raw`rel(?:y|ies|ied) on [^.]{0,50}\bautomat|(?:labels?|classes|categories|answers|distractors|scores|supporting facts)\b[^.]{0,60}\b(?:assigned|determined|derived|obtained|chosen|selected|generated|given|provided|come from)
        (?:label+ed|annotated|scored|tagged) (?:\w+ )?(?:with|using|by|as)\b|(?:choos|chose|select)\w* [^.]{0,30}(?:classes|categories|labels|wrong answers|distractors)|supervision|(?:scores?|labels?) (?:from|using) (?:an? |the )?(?:[\w-]+ ){0,3}(?:classifier|API|model)|automatically (?:label|annotat|assign|scor)|answered (?:in)?correctly by`),
    ],
    favours: anyOf("automatic|labels?|classes|gold|ground.truth|correct|NAME"),
    headings: anyOf("annotat|label|construct|creat"),
    sections: CONSTRUCTION,
    sentences: 2,
    threshold: 1.5,
  },
  {
    field: "data.size",
    question: "How many examples are in each split or part of NAME?",
    needs: [
      anyOf(String.raw`\d[\d,.]*k? (?:[\w‘’'-]+ ){0,3}${ITEM_NOUN}|number of (?:\w+ )?${ITEM_NOUN}[^.]{0,40}\d`),
      anyOf(
        String.raw`split|partition|from each|divided|per (?:class|category|task|subject|language|template)|each (?:class|category|task|subject|language|set)|subsets?|(?:train|test|validation|development)(?:ing)? set`,
      ),
    ],
    avoids: anyOf(
      String.raw`outperform|achiev|\d ?%? accuracy|accuracy of|sampled\b|annotators?|workers?|fine-?tun|study|randomly select`,
    ),
    headings: anyOf("splits?\\b|statistics|size"),
    mainText: true,
    favours: anyOf(String.raw`\d[\d,.]*k? |train|test|each|total|set\b`),
    sections: { ...CONSTRUCTION, method: 0.7 },
    sentences: 2,
    threshold: 1.7,
  },
  {
    field: "data.size",
    question: "Is NAME for testing only?",
    needs: [
      anyOf(
        String.raw`(?:is|has|provides?) no train(?:ing)? (?:split|set|data)|(?:test|evaluation).only (?:set|data|benchmark)`,
      ),
    ],
    mainText: true,
    sections: CONSTRUCTION,
  },
  {
    field: "data.collection_date",
    question: "When was the data of NAME collected?",
    needs: [
      new RegExp(
        String.raw`\b(?:collected|gathered|scraped|crawled|downloaded|written|published|sampled)\b[^.;]{0,50}\b(?:in|between|from|during) (?:${MONTH}(?:(?:and|to) ${MONTH})?)?(?:19|20)\d\d(?=[,.)]| and | to )`,
        "u",
      ),
      ITEMS,
    ],
    sections: CONSTRUCTION,
  },
  {
    field: "data.contamination_controls",
    question: "How does NAME guard against contamination of training data by its test set?",
    needs: [
      anyOf(
        String.raw`contaminat|canary|memori[sz]|(?:seen|encountered|included|appears?) (?:\w+ ){0,3}(?:pre-?)?training|(?:private|hidden|held.out|withheld|secret) (?:test|labels)|test (?:set|data|labels|answers)\b[^.]{0,30}(?:private|hidden|withheld|not (?:public|released))|not (?:\w+ )?copied`,
      ),
    ],
    favours: anyOf("contaminat|canary|private|overlap|exact|suggest|ensure|prevent"),
    headings: anyOf("contaminat|leak|overlap"),
    sections: { ...CONSTRUCTION, analysis: 0.5, limitations: 1, method: 0.5 },
    threshold: 1.3,
  },
];
