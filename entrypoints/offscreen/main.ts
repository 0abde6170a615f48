import { hostJobs } from "@/lib/jobs/host";

void hostJobs().then(() => window.close());
