export function CaptionsView() {
  return null;
}
