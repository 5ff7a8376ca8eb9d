import { anyOf, type Topic } from "../topic.js";

const ANYWHERE = {
  ethics: 2,
  data: 1,
  limitations: 1,
  licence: 1,
  other: 1,
  method: 0.5,
  abstract: 1,
  introduction: 0.5,
};

export const ETHICS_TOPICS: Topic[] = [
  {
    field: "targeted_risks.demographic_analysis",
    ofModels: true,
    question: "Which demographic groups does NAME cover?",
    needs: [
      anyOf(
        String.raw`demographic|minority (?:\w+ )?groups|identity groups|protected (?:\w+ )?(?:classes|groups|attributes|categories)|social (?:dimensions|groups)|gender[- ](?:bias|parity)|(?:gender|race|ethnicity|religion|age), (?:\w+, )*(?:and |or )?(?:gender|race|ethnicity|religion|age|sexual|disability)`,
      ),
      anyOf(String.raw`NAME|data ?set|benchmark|covers?|includes?|diagnostic|annotators|workers|categories`),
    ],
    avoids: anyOf("future|models? (?:are|is|can|may|often)"),
    favours: anyOf(String.raw`gender|race|religio|disabilit|\d+ |nine|covers?|NAME`),
    headings: anyOf("demograph|bias|coverage|statistics"),
    sections: ANYWHERE,
    sentences: 2,
    threshold: 2,
  },
  {
    field: "ethical_and_legal_considerations.privacy_and_anonymity",
    precedence: 3,
    question: "Does NAME contain personal information, and was it anonymised?",
    needs: [
      anyOf(
        String.raw`anonymi[sz]|de-?identif|pseudonymi|PII\b|personally.identif|personal (?:or sensitive |and sensitive )?(?:information|data|details)|identifying information`,
      ),
    ],
    headings: anyOf("privacy|personal"),
    sections: ANYWHERE,
    sentences: 2,
  },
  {
    field: "ethical_and_legal_considerations.consent_procedures",
    precedence: 3,
    question: "Did the people behind the NAME data give their consent?",
    needs: [
      anyOf(String.raw`consent(?:ed)?\b|opt(?:ed)?.(?:in|out)\b|(?:with|obtained|gave|granted) (?:\w+ )?permission`),
      anyOf(
        "participants?|volunteers?|speakers?|students?|workers?|annotators?|users?|authors|subjects|contributors|owners|patients",
      ),
    ],
    sections: ANYWHERE,
  },
  {
    field: "ethical_and_legal_considerations.compliance_with_regulations",
    precedence: 3,
    question: "Was the work on NAME approved by an ethics board, and does it comply with regulations?",
    needs: [
      anyOf(
        String.raw`IRB\b|(?:institutional|ethics?|ethical) (?:review|board|committee|approval)|GDPR|HIPAA|CCPA|in (?:compliance|accordance) with [^.]{0,40}(?:law|regulation|act\b|terms)`,
      ),
    ],
    sections: ANYWHERE,
  },
  {
    field: "ethical_and_legal_considerations.data_licensing",
    precedence: 3,
    question: "Under what licence or terms may the NAME data be used?",
    needs: [
      anyOf(
        String.raw`licen[cs](?:e|es|ed|ing)\b|non-?commercial|research (?:purposes|use) only|public domain|terms of use`,
      ),
      anyOf(String.raw`NAME|data|corpus|benchmark|use`),
    ],
    avoids: anyOf("medical licens|licensing exam|models?\\b|code\\b"),
    headings: anyOf("licen[cs]|terms"),
    sections: { ...ANYWHERE, licence: 3 },
    sentences: 2,
    unlessFilled: /./,
  },
];
