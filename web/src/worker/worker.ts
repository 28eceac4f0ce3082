// The worker of tilewalk.js.

import { patternCalls } from "./patterns";
import { playerCalls } from "./player";
import { serve } from "./serve";

serve({ ...playerCalls, ...patternCalls });
