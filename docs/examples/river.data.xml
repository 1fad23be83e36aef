<?xml version="1.0" encoding="UTF-8" ?>
<corpus lang="en" source="river">
<text id="d0">
<sentence id="d0.s0">
<wf lemma="the" pos="DET">The</wf>
<instance id="d0.s0.t0" lemma="bass" pos="NOUN">bass</instance>
<instance id="d0.s0.t1" lemma="swim" pos="VERB">swam</instance>
<wf lemma="along" pos="ADP">along</wf>
<wf lemma="the" pos="DET">the</wf>
<wf lemma="river" pos="NOUN">river</wf>
<instance id="d0.s0.t2" lemma="bank" pos="NOUN">bank</instance>
</sentence>
</text>
</corpus>
