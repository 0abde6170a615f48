import { Button } from "@/components/ui/Button";
import { Row } from "@/components/ui/Layout";

interface Props {
  /** Such as "Remove 12 fillers". */
  label?: string;
  disabled?: boolean;
  onApply(): void;
  onDismiss(): void;
}

export function ProposalActions({ label = "Apply", disabled, onApply, onDismiss }: Props) {
  return (
    <Row wrap>
      <Button variant="primary" disabled={disabled} onClick={() => onApply()}>
        {label}
      </Button>
      <Button variant="ghost" onClick={() => onDismiss()}>
        Dismiss
      </Button>
    </Row>
  );
}
