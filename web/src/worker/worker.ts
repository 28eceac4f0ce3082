// The worker of the script that writers embed.

import { playerCalls } from "./player";
import { serve } from "./serve";

serve(playerCalls);
