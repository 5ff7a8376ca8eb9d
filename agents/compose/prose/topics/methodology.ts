import { anyOf, PEOPLE, type Topic } from "../topic.js";

const EVALUATION = { method: 1.5, data: 1, results: 0.7, other: 0.7, abstract: 0.5, introduction: 0.3 };
const FINDINGS = { abstract: 2, introduction: 1.2, results: 1, conclusion: 1, method: 0.3, data: 0.3, other: 0 };
const SCORE = /\d(?:\.\d+)? ?%|\d\.\d|\d percent/;
const MEASURE = anyOf(
  String.raw`scores?\b|metrics?|accuracy|F1|exact.match|AUC|pass@|rates?\b|errors?\b|probabilit|percentage|performance|points?\b|rating|coverage|correctness`,
);

export const METHODOLOGY_TOPICS: Topic[] = [
  {
    field: "methodology.calculation",
    ofModels: true,
    open: true,
    question: "How is a model's score on NAME calculated?",
    needs: [
      anyOf(String.raw`comput(?:e|ed|es|ing)\b|calculat|defined? as|averag(?:e|ed|ing) (?:\w+ ){0,3}(?:over|across|of)|(?:percent(?:age)?|fraction|proportion|share|ratio|number) of [^.]{0,60}(?:correct|that|which|met)|scored (?:by|with|as|on)|scale (?:of|from)|(?:is|are) (?:considered|counted|deemed|marked) (?:as )?(?:correct|solved|passed)
        weight(?:ed|ing|s)? (?:each|equally)|equally weight|receives? (?:\w+ )?(?:point|credit|score)|estimator|(?:two|three|four|following) (?:\w+ )?(?:metrics|measures)|evaluate the correctness|treated as the prediction|(?:evaluated|measured) (?:with|by|using)|report (?:the )?(?:\w+ ){0,2}(?:accuracy|score|error|F1)`),
      MEASURE,
    ],
    avoids: anyOf(
      "outperform|agreement|human performance|embedding|loss\\b|gradient|annotators?|workers?|(?:higher|lower|better|worse) than|improves|refers? to|judged by humans|cosine|hyper-?param|feature",
    ),
    favours: anyOf(
      String.raw`correct|averag|percent|fraction|score|metric|comput|calculat|each (?:question|task|problem|turn|example)|overall|NAME`,
    ),
    headings: anyOf("scor|metric|evaluation|setup"),
    sections: EVALUATION,
    sentences: 3,
    threshold: 1.3,
  },
  {
    field: "methodology.baseline_results",
    ofModels: true,
    precedence: 1.5,
    allows: ["study"],
    question: "What score does the best model achieve on NAME, compared with humans?",
    needs: [
      SCORE,
      anyOf(
        String.raw`achiev|obtain|reach|scores?\b|scored|solves?|attain|accuracy|performance|performs|was \w+ on|improv`,
      ),
      /models?|baselines?|systems?|classifiers?|\p{L}\p{Lu}/u,
    ],
    avoids: anyOf("agreement|annotators?|ablat|drops?\\b|calibrat"),
    favours: anyOf(String.raw`best|highest|strongest|humans?|NAME|overall|accuracy`),
    sections: FINDINGS,
    sentences: 2,
    threshold: 2,
    unlessFilled: /./,
  },
  {
    field: "methodology.baseline_results",
    ofModels: true,
    allows: ["study"],
    question: "What accuracy do humans achieve on NAME?",
    needs: [
      SCORE,
      /\b(?:[Hh]umans?|[Ee]xperts?|[Ee]xpert-level|[Pp]eople)\b[^.]{0,70}\b(?:performance|accuracy|score|achiev|obtain|reach|answered)|\bfor humans \(/,
    ],
    avoids: anyOf("agreement|human-written|human eval"),
    favours: anyOf("human (?:performance|accuracy)|estimat|expert|NAME"),
    headings: anyOf("human"),
    unlessFilled: /\bhuman/i,
    sentences: 2,
    sections: { ...FINDINGS, abstract: 1, method: 1, data: 1, other: 0.7 },
    threshold: 1.5,
  },
  {
    field: "methodology.interpretation",
    ofModels: true,
    allows: ["study"],
    question: "What does a high or low score on NAME mean?",
    needs: [
      anyOf(String.raw`(?:higher|lower) (?:\w+ )?(?:is|are) better|(?:high|low|higher|lower|positive|negative) (?:\w+ )?(?:scores?|values?|accuracy)\b[^.]{0,40}(?:indicat|mean|reflect|suggest|impl)|scores? of [^.]{0,20}(?:indicat|mean)
        random (?:chance|guess|baseline|accuracy|performance)|chance (?:level|performance|accuracy|is)|(?:considered|deemed|counts? as) (?:\w+ )?(?:solved|passed|success)|(?:pass|fail)(?:ed)? (?:if|when)|ranges? from|at least \d+% (?:accuracy|to pass)`),
    ],
    favours: anyOf(String.raw`indicat|better|means?\b|\d+ ?%|NAME|score|random`),
    sections: { ...EVALUATION, abstract: 1.2, results: 1 },
    sentences: 2,
    threshold: 1,
  },
  {
    field: "methodology.interpretation",
    ofModels: true,
    allows: ["study", "field"],
    question: "How far are models from solving NAME?",
    needs: [
      anyOf(
        String.raw`(?:large|sizable|sizeable|substantial|significant|considerable) gap|room for improvement|(?:far|well) (?:below|from|behind) (?:\w+ )?human|lag (?:\w+ )?behind`,
      ),
      anyOf("models?|systems?|baselines?|approaches"),
    ],
    sections: FINDINGS,
    threshold: 2,
  },
  {
    field: "methodology.human_baseline",
    ofModels: true,
    allows: ["study"],
    question: "How was human performance on NAME measured?",
    needs: [
      anyOf(
        String.raw`human (?:performance|accuracy|baseline|score)|human-level accuracy|expert-level (?:performance|accuracy)`,
      ),
      anyOf(String.raw`estimat|measur|ask|sampl|majority|workers?|annotators?|participants?|hir(?:e|ed)|\d`),
    ],
    avoids: anyOf(
      "gap|with that of|models? (?:\\w+ )?(?:still|lag|fall)|below|behind|surpass|outperform|close to|approach|lower than|challenging|on the human baseline",
    ),
    favours: anyOf(String.raw`estimat|majority|workers|annotators|participants?|sampl|\d\.\d`),
    headings: anyOf("human"),
    sections: { ...EVALUATION, results: 1.2 },
    sentences: 2,
    threshold: 1.5,
  },
  {
    field: "methodology.validation",
    open: true,
    question: "How was the quality of the NAME data verified?",
    needs: [
      anyOf(
        String.raw`validat(?:e|ed|ing)\b|(?:human|manual|data) validation|verif(?:y|ied|ication)|quality (?:control|assurance|check)|(?:manual|human)(?:ly)? (?:\w+ )?(?:review|inspect|check|filter|evaluation)|double.check|spot.check|qualification|filter(?:ed)? out|discard|(?:ensure|check|assess)\w* (?:\w+ ){0,3}(?:quality|correctness|agreement)|were (?:removed|rejected|excluded)`,
      ),
    ],
    avoids: anyOf("outperform|hyper-?param|fine-?tun|future work|learning rate|early stop|baselines?"),
    favours: anyOf(
      String.raw`workers|annotators|validat|verif|quality|filter|\d+ ?%|(?:two|three|five|\d) (?:\w+ )?(?:workers|annotators)|agree|correct|majority|mechanical turk`,
    ),
    headings: anyOf("validat|quality|verif|agreement|filter"),
    sections: { data: 1.5, other: 1.2, method: 0.7, introduction: 0.7, abstract: 1, analysis: 0.3, results: 0 },
    sentences: 3,
    threshold: 1.3,
  },
  {
    field: "methodology.validation",
    ofModels: true,
    allows: ["study"],
    question: "How well do annotators or judges agree on NAME?",
    needs: [
      anyOf(
        String.raw`agree(?:ment|d|s)?\b|kappa|κ|krippendorff|against [^.]{0,30}(?:marks|labels|ratings|judge?ments)`,
      ),
      /\d/,
      new RegExp(`${PEOPLE.source}|judge|grader|kappa|κ`, "i"),
    ],
    prefers: /kappa|κ|krippendorff/i,
    favours: anyOf(String.raw`kappa|κ|alpha|inter.annotator|\d+ ?%|0\.\d\d|humans?`),
    headings: anyOf("validat|quality|agreement|trust"),
    sections: { data: 1.2, other: 1.2, method: 1.2, introduction: 1, abstract: 1.5, analysis: 0.7, results: 1 },
    threshold: 1.3,
  },
  {
    field: "methodology.llm_judge",
    ofModels: true,
    allows: ["study"],
    question: "Which language model judges or grades the answers on NAME?",
    needs: [
      anyOf(
        String.raw`(?:LLMs?|language model|GPT-?[\w.]*|Claude|model)[- ](?:\w+[- ]){0,3}(?:judge|grader)s?\b|(?:judge|grader) model`,
      ),
      anyOf("grade|marks?\\b|scores?|rat(?:e|es|ing)\\b|evaluat|assign|classif|determin|uses"),
    ],
    avoids: anyOf("future|bias|limitation|model variants"),
    favours: anyOf("GPT|asked|prompt|fine-?tun|assign|answers?|NAME"),
    headings: anyOf("judge|grad|scor|evaluation"),
    sections: EVALUATION,
    sentences: 2,
    threshold: 1.5,
  },
  {
    field: "methodology.validity_argument",
    question: "Why can NAME not be solved by shortcuts, and why does it measure the intended ability?",
    needs: [
      anyOf(
        String.raw`(?:avoid|prevent|reduc|minimi[sz]|remov|eliminat|mitigat|limit|control)\w* (?:\w+ ){0,4}(?:artifacts|artefacts|shortcuts|spurious|superficial|surface|confound|lexical overlap)|(?:cannot|can't|hard to|impossible to) (?:be )?(?:solved|answered|gamed|answer|solve) (?:by|with|using|without|via)|correlates? (?:\w+ )?with human|construct validity`,
      ),
    ],
    favours: anyOf("ensure|designed|NAME|so that"),
    sections: { data: 1.2, abstract: 1.5, introduction: 1.2, other: 1, method: 0.5, conclusion: 0.7 },
    threshold: 1.3,
  },
];
