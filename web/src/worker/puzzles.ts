// The worker of tilewalk-puzzles.js.

import { playerCalls } from "./player";
import { serve } from "./serve";

serve(playerCalls);
