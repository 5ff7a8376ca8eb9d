import { anyOf, BENCHMARK, type Topic } from "../topic.js";

const OPENING = { abstract: 2.5, introduction: 1.2, conclusion: 0.7, data: 0.5, other: 0.5 };

export const PURPOSE_TOPICS: Topic[] = [
  {
    field: "benchmark_details.overview",
    question: "What is NAME?",
    needs: [
      /^(?:The )?NAME\b.{0,70}?\b(?:is|are|asks|tests|consists|contains|includes|comprises)\b|^The authors (?:\w+ )?(?:propose|present|introduce|create|release|construct|build|built|develop)\w* (?:an?|the|NAME)\b|\bauthors (?:introduce|develop|propose)d? .*\bNAME|^A (?:data ?set|benchmark|collection|corpus)\b/,
    ],
    avoids: /\b(?:available|licen[cs]|stands for|short for)|^(?:\S+ ){0,6}\S+$/,
    favours: anyOf(
      String.raw`NAME\)?(?: \([^)]+\))?(?: benchmark| data ?set)? is (?:an?|the)\b|benchmark|(?:for|of|to) \w+|\d[\d,]+|evaluat|measur|multiple.choice|questions|tasks`,
    ),
    prefers:
      /^(?:The )?NAME\b(?: benchmark| data ?set)? is an? (?:[\w,-]+ ){0,6}(?:benchmark|data ?set|test|corpus|collection|suite|set|series)\b/,
    sections: OPENING,
    allows: ["disputed"],
    threshold: 0,
    precedence: 3,
  },
  {
    field: "purpose_and_intended_users.goal",
    open: true,
    question: "What ability is NAME designed to measure, and why was it created?",
    needs: [
      anyOf(String.raw`(?:designed|meant|intended|built|created|constructed|developed|assembled|used) (?:\w+ )?(?:to|for|as)\b|aims?\b|goal|purpose|motivat
        to (?:measure|evaluate|test|assess|probe|investigate|study|encourage|enable|quantify|benchmark|attain)|(?:measures|evaluates|tests|assesses|probes|requires|enables|highlights?)\b
        for (?:measuring|evaluating|testing|assessing|probing|studying|detecting)|(?:benchmark|data ?set|testbed) for|so that [^.]{0,30}(?:evaluate|measure|test|assess)|facilitat|enabling`),
      BENCHMARK,
    ],
    avoids: anyOf(
      String.raw`outperform|hyper-?param|annotators?|workers?|\d+\.\d|available|licen[cs]|not be used|(?:includes|consists of) \d`,
    ),
    favours: anyOf(
      String.raw`abilit|capabilit|whether|understanding|reasoning|knowledge|measur|evaluat|goal|aims?\b|designed|progress|skills?`,
    ),
    headings: anyOf("rationale|motivation|summary|intended use|purpose"),
    sections: OPENING,
    sentences: 3,
    precedence: 0.5,
  },
  {
    field: "benchmark_details.overview",
    open: true,
    question: "What does NAME consist of and cover?",
    needs: [
      anyOf(
        String.raw`covers?\b|covering|consists?|contains?|compris|includes?\b|spans?\b|spanning|partitioned|divided|composed|made up|each (?:question|item|example|task|problem)|pairs\b|parallel|(?:easy|trivial) for humans`,
      ),
      BENCHMARK,
    ],
    favours: anyOf(
      String.raw`\d[\d,]*|(?:two|three|four|five|six|seven|eight|nine|ten) |categor|subjects|tasks|languages|groups|domains|levels`,
    ),
    sections: OPENING,
    allows: ["companion"],
    sentences: 3,
    precedence: -1.5,
  },
  {
    field: "benchmark_details.overview",
    ofModels: true,
    question: "How hard is NAME for people and for models?",
    needs: [
      anyOf(String.raw`(?:easy|trivial|simple) for (?:humans|people)`),
      anyOf("challenging|hard|difficult|struggle"),
      BENCHMARK,
    ],
    sections: OPENING,
    precedence: -1,
  },
  {
    field: "purpose_and_intended_users.limitations",
    open: true,
    question: "What are the limitations and weaknesses of the NAME dataset?",
    needs: [
      anyOf(String.raw`limit(?:ed|ation|s\b)|caveat|caution|drawback|shortcoming|imperfect|nois[ey]|subjectiv|artifacts?|artefacts?|spurious|neglect|lacks?\b|leak|narrow
        (?:do(?:es)?|may|might|will|can|should|is|are) ?not (?:\w+ )?(?:cover|captur|measur|test|includ|reflect|represent|generali|account|mean|imply|indicat|guarantee|exhaustive|comprehensive|substitute|address|consider|be)
        only (?:cover|captur|measur|test|includ|consider|focus|reflect)|restricted to|biased|biases\b|unrepresentative|not a substitute|no substitute|likely to be included`),
    ],
    avoids: anyOf(
      String.raw`outperform|\d+\.\d ?%|expand|stronger|better than|^(?:Models|GPT|BERT)|address(?:es)? (?:the|this|these) limit|avoid|reduce|minimi[sz]e|not be used|to limit|limitation to \w+ing|recommend`,
    ),
    favours: anyOf(
      String.raw`NAME|data ?set|benchmark|limitation|limited|only\b|may\b|might\b|not\b|caution|real.world|English|cultur|scope|labels?|annotat`,
    ),
    headings: anyOf("limitation|caveat|bias|discussion"),
    answeredUnder: /^(?:(?:other )?known )?limitations$|^discussion of biases$/i,
    prefers: anyOf(String.raw`(?:not a|no) substitute|caveat|caution|limitations? of|neglects?|inherently`),
    allows: ["study", "field"],
    sections: {
      limitations: 2.5,
      ethics: 1.5,
      conclusion: 0.3,
      abstract: -0.3,
      introduction: -0.7,
      data: -0.7,
      other: -0.3,
    },
    sentences: 4,
    threshold: 1.5,
  },
  {
    field: "purpose_and_intended_users.limitations",
    ofModels: true,
    question: "Could models have seen the NAME data in training?",
    needs: [
      anyOf(String.raw`likely|may|might|could|chance|risk|possible`),
      anyOf(String.raw`contaminat|leak|(?:seen|encountered|included)\b[^.]{0,50}(?:training|dumps?|crawls?)`),
    ],
    sections: { limitations: 2, ethics: 1.5, data: 1.5, other: 1.5, analysis: 1, conclusion: 1 },
    headings: anyOf("contaminat|leak"),
  },
];
