import { Button } from "@/components/ui/Button";
import { Row } from "@/components/ui/Layout";
import { openSettings } from "@/lib/stores/view";

/** The buttons under an error: another try, and the settings when the error sends the user there. */
export function Remedies({ error, onRetry }: { error: string; onRetry(): void }) {
  return (
    <Row>
      <Button small onClick={onRetry}>
        Try again
      </Button>
      {/\bsettings\b/.test(error) && (
        <Button small onClick={openSettings}>
          Open the settings
        </Button>
      )}
    </Row>
  );
}
