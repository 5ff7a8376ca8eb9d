import { z } from "zod";

// zod tries `new Function` when the first object schema is made, which the content security policy reports.
z.config({ jitless: true });
