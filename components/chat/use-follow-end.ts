import { useCallback, useRef, useState } from "react";

/** How near the end, in pixels, counts as at it. */
const SLACK = 8;

/** Keeps a scroller at its end while its first child grows, until the reader scrolls up. */
export function useFollowEnd() {
  const element = useRef<HTMLElement>(null);
  const follows = useRef(true);
  const [following, setFollowing] = useState(true);

  const follow = useCallback(() => {
    follows.current = true;
    setFollowing(true);
    element.current?.scrollTo({ top: element.current.scrollHeight });
  }, []);

  const scroller = useCallback(
    (node: HTMLElement | null) => {
      if (!node) return;
      element.current = node;
      let lastTop = node.scrollTop;
      const update = () => {
        // Growth also leaves the end behind, so only a move upwards is the reader's.
        if (node.scrollHeight - node.scrollTop - node.clientHeight <= SLACK) follows.current = true;
        else if (node.scrollTop < lastTop) follows.current = false;
        lastTop = node.scrollTop;
        setFollowing(follows.current);
      };
      const observer = new ResizeObserver(() => {
        if (follows.current) follow();
        update();
      });
      for (const observed of [node, ...node.children]) observer.observe(observed);
      node.addEventListener("scroll", update);
      return () => {
        observer.disconnect();
        node.removeEventListener("scroll", update);
      };
    },
    [follow],
  );

  return { scroller, following, follow };
}
