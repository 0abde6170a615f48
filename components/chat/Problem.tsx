import { Button } from "@/components/ui/Button";
import { Hint, Row } from "@/components/ui/Layout";
import { Notice } from "@/components/ui/Notice";
import { choicesOf, type Failed } from "@/lib/results/result";
import { openSettings } from "@/lib/stores/view";

/** A failure with its remedy. One that offers choices is a question, and whoever shows it draws those. */
export function Problem({ failure, onRetry }: { failure: Failed; onRetry?(): void }) {
  const { code, text, remedy } = failure;
  if (choicesOf(failure).length > 0) return <p>{text}</p>;
  return (
    <>
      {code === "cancelled" ? <Hint>{text}</Hint> : <Notice tone="error">{text}</Notice>}
      {onRetry && (
        <Row>
          <Button small onClick={onRetry}>
            Try again
          </Button>
          {remedy === "settings" && (
            <Button small onClick={openSettings}>
              Open the settings
            </Button>
          )}
        </Row>
      )}
    </>
  );
}
